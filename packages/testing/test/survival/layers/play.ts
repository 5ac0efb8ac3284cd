/** The course of one run: setting up, the storm, a calm, every key once more, and closing. */
import { Effect, Exit, quietly, Scope } from "#test/effect"
import { parallel, withSeed } from "../effect/index.js"
import { simulate } from "../simulate.js"
import { makeCall } from "./calling.js"
import { makeProgram } from "./program.js"
import { startReader } from "./reading.js"
import { type Plan, type Scenario, times } from "./scenario.js"
import { makeServer } from "./server.js"
import { makeStore } from "./store.js"
import { type Call, makeStory, type Story } from "./story.js"

/** Longer than a request that is never answered, and the longest back-off after it. */
const calm = 65_000

const callOf = (plan: Plan, name: string, isRetry: boolean): Call => ({
  name,
  plan,
  job: plan.key ?? name,
  isRetry,
  progress: []
})

/** One untroubled call for each tenant's key, from a program that is still open. */
const retriesOf = ({ calls, closeAt }: Scenario): Array<Plan> =>
  [...new Map(calls.filter(({ key }) => key !== null).map((plan) => [plan.tenant + plan.key, plan])).values()].map(
    (plan) => ({
      ...plan,
      program: closeAt === null ? plan.program : 1,
      approval: "yes",
      stuck: null,
      maxTimeout: times.maxTimeout,
      abortAfter: null
    })
  )

const play = (scenario: Scenario) =>
  Effect.gen(function* () {
    const story = yield* makeStory(scenario)
    const server = yield* makeServer(story)
    const world = { story, server, store: makeStore(story) }
    const calls = scenario.calls.map((plan, index) => callOf(plan, `call-${index}`, false))
    const retries = retriesOf(scenario).map((plan, index) => callOf(plan, `retry-${index}`, true))
    story.calls.push(...calls, ...retries)
    story.readers.push(...scenario.readers.map((plan, index) => ({ name: `reader-${index}`, plan, items: [] })))

    const users = [...story.calls.map(({ plan }) => plan), ...scenario.readers.map((plan) => ({ ...plan, program: 0 }))]
    // Tenants' clients close side by side, so that each is asked to at the same moment.
    const scopes = yield* Effect.replicateEffect(Scope.make(parallel), 2)
    const programs = yield* Effect.forEach(scopes, (scope, index) => {
      const tenants = users.filter(({ program }) => program === index).map(({ tenant }) => tenant)
      return Scope.provide(makeProgram(world, tenants), scope)
    })
    for (const reader of story.readers) yield* startReader(story, programs[0]!, reader)
    if (story.now() > -1500) return yield* Effect.die(new Error("Setting up left the readers no time to subscribe"))
    yield* Effect.sleep(-story.now())

    const close = (program: number) =>
      Effect.suspend(() => {
        if (story.closings[program]) return Effect.void
        const closing: Story["closings"][number] = (story.closings[program] = { at: story.now() })
        const closed = Effect.map(Scope.close(scopes[program]!, Exit.void), () => (closing.endedAt = story.now()))
        return Effect.asVoid(Effect.forkDetach(closed))
      })
    const make = (call: Call) => makeCall(story, programs[call.plan.program]!, call)
    const burst = (size: number) => Effect.repeatN(server.push, size - 1)
    // News follows each upset, to land while the client recovers.
    const news = scenario.readers.length > 0 ? Effect.repeatN(Effect.delay(server.push, 450), 3) : Effect.void

    yield* Effect.all(
      [
        ...calls.map((call) => Effect.delay(make(call), call.plan.at)),
        ...scenario.pushes.map(({ at, burst: size }) => Effect.delay(burst(size), at)),
        ...scenario.upsets.map(({ at, kind }) => Effect.delay(Effect.andThen(server.upsets[kind], news), at)),
        scenario.closeAt === null ? Effect.void : Effect.delay(close(0), scenario.closeAt),
        Effect.sleep(times.storm)
      ],
      { concurrency: "unbounded", discard: true }
    )

    if (scenario.upsets.some(({ kind }) => kind === "redefine")) yield* server.restoreTools
    yield* Effect.sleep(calm)
    if (scenario.readers.length > 0 && scenario.closeAt === null) {
      // These set off any cut that still lies in wait on an open stream. The last must then be heard.
      yield* Effect.all([burst(4), Effect.sleep(calm), server.push, Effect.sleep(20_000)])
    }
    story.settledAt = story.moment().step
    yield* Effect.forEach(retries, make)

    yield* Effect.all([close(0), close(1), Effect.sleep(calm)])
    story.openConnections = yield* server.connections
    return story
  })

export const storyOf = async (scenario: Scenario): Promise<Story> => {
  const program = Effect.scoped(play(scenario)).pipe(withSeed(scenario.seed), quietly)
  return Effect.runSync(await simulate(program, scenario.slice))
}
