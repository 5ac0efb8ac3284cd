import { Effect, Exit, expect, Fiber, it, Runtime, Scope, TestClock } from "#test/effect"
import * as fc from "effect/FastCheck"
import { among, down, group, memory, server, silent, within } from "./world.js"

const all = { a: { era: "session" }, a_: { era: "stateless" }, b: { era: "session", replay: false } } as const
const name = fc.constantFrom(...Object.keys(all))
// With these names, `a` + `_x` and `a_` + `x` both join to `a___x`.
const tool = fc.constantFrom("x", "_x", "y")

const step = fc.oneof(
  { weight: 5, arbitrary: fc.record({ call: name, tool, ok: fc.boolean(), slow: fc.boolean(), via: fc.boolean() }) },
  { weight: 2, arbitrary: fc.record({ change: name, tool }) },
  { weight: 2, arbitrary: fc.record({ up: name }) },
  fc.record({ down: name, silently: fc.boolean() }),
  fc.record({ accept: name }),
  fc.record({ pass: fc.constantFrom(100, 3_000, 40_000) })
)

/** A tool that changes between two calls, which chance alone would seldom arrange. */
const rugPull = fc.record({ on: name, tool, via: fc.boolean() }).map(({ on, tool, via }) => {
  const call = { call: on, tool, ok: true, slow: false, via }
  return [call, { change: on, tool }, call]
})

const steps = fc.array(fc.oneof({ weight: 8, arbitrary: fc.tuple(step) }, { weight: 1, arbitrary: rugPull }), {
  minLength: 10,
  maxLength: 25
})

const scenario = fc.record({ listen: fc.boolean(), steps: steps.map((all) => all.flat()) })

type Scenario = typeof scenario extends fc.Arbitrary<infer A> ? A : never

const play = ({ listen, steps }: Scenario, seen: Set<string>) =>
  Effect.gen(function* () {
    const versions = new Map<string, number>()
    /** The versions that a person has accepted, by server and tool. */
    const accepted = new Set<string>()
    const approved = new Set<unknown>()
    const ran: Array<{ id: unknown; at: string; pinned: boolean; approved: boolean }> = []
    const offer = (on: string) =>
      Effect.flatMap(server(on), ({ setTools }) =>
        setTools(
          ["x", "_x", "y"].map((name) => {
            const description = `${on}/${name} v${versions.get(`${on}/${name}`) ?? 0}`
            const pinned = () => description.endsWith(" v0") || accepted.has(description)
            const run = ({ id }: Record<string, unknown>) =>
              Effect.sync(() =>
                String(ran.push({ id, at: `${on}/${name}`, pinned: pinned(), approved: approved.has(id) }))
              )
            return { name, description, run }
          })
        )
      )
    yield* Effect.forEach(Object.keys(all), offer)
    const shared = { catalog: memory(), listen, timeout: 10_000, closeTimeout: 1 }
    const listed = yield* Effect.scoped(
      Effect.flatMap(group(shared), ({ listTools, originOf }) =>
        Effect.map(listTools, (tools) => tools.map(({ name }) => ({ name, ...originOf(name)! })))
      )
    )
    // Closing waits for a server that is down, so the clock has to run meanwhile.
    const scope = yield* Effect.acquireRelease(Scope.make(), (scope) =>
      Effect.interruptible(within("10 seconds", Scope.close(scope, Exit.void)))
    )
    const servers = yield* group({
      ...shared,
      pin: true,
      search: true,
      idleTimeout: 5_000,
      approve: ({ args }) =>
        Effect.map(args.slow ? Effect.sleep(2_000) : Effect.void, () => args.ok === true && !!approved.add(args.id))
    }).pipe(Scope.provide(scope))

    const calls = []
    for (const [id, step] of steps.entries()) {
      if ("call" in step) {
        const { name } = listed.find(({ server, tool }) => server === step.call && tool.name === step.tool)!
        const args = { id, ok: step.ok, slow: step.slow }
        const call = step.via ? servers.callTool("call_tool", { name, arguments: args }) : servers.callTool(name, args)
        calls.push({ id, at: `${step.call}/${step.tool}`, fiber: yield* Effect.forkChild(Effect.result(call)) })
      } else if ("change" in step) {
        versions.set(`${step.change}/${step.tool}`, id + 1)
        yield* offer(step.change)
      } else if ("down" in step) {
        const { inject, restart } = yield* server(step.down)
        yield* Effect.andThen(inject(step.silently ? silent : down), restart)
      } else if ("up" in step) {
        yield* (yield* server(step.up)).clearFaults
      } else if ("accept" in step) {
        const review = Effect.flatMap(servers.changes(step.accept), (changes) => {
          for (const { after } of changes) accepted.add(after!.description!)
          return changes.length > 0 ? servers.accept(step.accept) : Effect.void
        })
        yield* Effect.forkChild(Effect.ignore(review))
      }
      yield* TestClock.adjust("pass" in step ? step.pass : 1)
    }

    yield* within("2 minutes", Fiber.awaitAll(calls.map(({ fiber }) => fiber)))
    for (const { at, fiber, id } of calls) {
      const outcome = yield* Fiber.join(fiber)
      const runs = ran.filter((run) => run.id === id)
      const counts = outcome._tag === "Success" ? [1] : outcome.failure.delivery === "not-run" ? [0] : [0, 1]
      expect(counts).toContain(runs.length)
      for (const run of runs) expect(run).toEqual({ id, at, pinned: true, approved: true })
      seen.add(
        outcome._tag === "Success" ? "ran" : String(Reflect.get(outcome.failure, "code") ?? outcome.failure._tag)
      )
    }
  }).pipe(among(all))

it.effect(
  "while servers die, return and change, every call ends, reaches its own tool, and is approved and pinned",
  () =>
    Effect.gen(function* () {
      const seen = new Set<string>()
      const runtime = yield* Runtime.current
      yield* Effect.promise(() =>
        fc.assert(
          fc.asyncProperty(scenario, (scenario) =>
            Effect.runPromise(Fiber.join(Runtime.runFork(runtime, play(scenario, seen))))
          ),
          { seed: Number(process.env.SEED ?? 15), numRuns: Number(process.env.RUNS ?? 10), endOnFailure: true }
        )
      )
      expect([...seen]).toEqual(expect.arrayContaining(["ran", "not_approved", "definition_changed", "ECONNREFUSED"]))
    }),
  600_000
)
