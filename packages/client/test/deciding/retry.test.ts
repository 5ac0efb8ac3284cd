import { describe, Effect, Exit, expect, it, Result, spaced, TestClock } from "#test/effect"
import { Authorization, Io, type NotifyError, Refused, SessionLost, type TransportError } from "#client/McpError"
import { Call } from "#internal/call/Call"
import { retry } from "#internal/connection/retry"
import { parseSettings } from "#internal/runtime/settings"
import { aLifetime, started } from "./support.js"

const down = new Io({ message: "down", reason: "connect", delivery: "not-run" })
const lost = new SessionLost({ message: "lost", delivery: "not-run" })
const lostInDoubt = new SessionLost({ message: "lost in doubt", delivery: "unknown" })
const denied = new Authorization({ message: "denied", delivery: "not-run" })
const busy = (headers = {}) => new Refused({ message: "busy", status: 429, body: "", headers, delivery: "not-run" })

interface Scene {
  /** How the first attempt failed. Without it, none has been made. */
  readonly cause?: TransportError
  /** How further attempts fail, before one succeeds. */
  readonly failures?: Array<TransportError>
  /** How new sessions fail, before one opens. */
  readonly renewals?: Array<NotifyError>
  /** What `maySendAgain` says, before it says yes. */
  readonly proofs?: Array<boolean>
  readonly permit?: Effect.Effect<void, NotifyError>
  readonly movable?: boolean
  readonly handshake?: boolean
  readonly sessionIsLost?: boolean
  readonly everReached?: boolean
  /** How long the call has gone on. */
  readonly age?: number
}

/** Plays a call of ten seconds, with three retries 100 ms apart. Gives what happened and when, and then the outcome. */
const play = (scene: Scene) =>
  Effect.gen(function* () {
    const { age = 0, everReached = true, failures = [], handshake = true, movable = true } = scene
    const lifetime = yield* aLifetime
    const policy = spaced(3, 100)
    const settings = Result.getOrThrow(parseSettings({ timeout: 10_000, retry: policy }))
    const log: Array<string> = []
    const note = (what: string) => log.push(`${what} at ${lifetime.now()}`)
    const known = { handshake, lost: scene.sessionIsLost ?? false }
    const transition = ({ generation }: { generation: number }) => ((known.lost = true), note(`lose ${generation}`))
    const status = { everReached, troubled: () => note("reconnecting") }
    const connection = {
      core: { known, settings, status, session: { transition } },
      renewed: () =>
        Effect.suspend(() => {
          note("renew")
          return scene.renewals?.shift() ?? Effect.sync(() => void (known.lost = false))
        })
    }
    const use = (call: Call) => {
      call.permit = scene.permit
      if (scene.cause?.delivery === "unknown") call.delivery.sent()
      const message = {
        call,
        movable,
        generation: 4,
        maySendAgain: () => Effect.sync(() => scene.proofs?.shift() ?? true),
        attempt: () => Effect.suspend(() => (note("send"), failures.shift() ?? Effect.succeed("done")))
      }
      return Effect.delay(retry(connection as never, message as never, scene.cause), age).pipe(
        Effect.match({ onSuccess: () => note("done"), onFailure: ({ message }) => note(`fail: ${message}`) })
      )
    }
    const running = yield* started(Call.run({ lifetime, settings }, "A call", undefined, use))
    yield* TestClock.adjust(10_000)
    expect(yield* running.outcome).toSatisfy((exit) => Exit.isExit(exit) && Exit.isSuccess(exit))
    return log
  })

const scenario = (name: string, scene: Scene, expected: Array<string>) =>
  it.scoped(name, () => Effect.map(play(scene), (log) => expect(log).toEqual(expected)))

describe("a send that failed", () => {
  scenario("is made again after a pause", { cause: busy() }, ["send at 100", "done at 100"])

  scenario("shows as reconnecting if the connection was at fault", { cause: down }, [
    "reconnecting at 0",
    "send at 100",
    "done at 100"
  ])

  scenario("ends with its last error when the budget is spent", { cause: down, failures: [busy(), busy(), busy()] }, [
    "reconnecting at 0",
    "send at 100",
    "send at 200",
    "send at 300",
    "fail: busy at 300"
  ])

  scenario("is not made again for a fault that will not pass", { cause: denied }, ["fail: denied at 0"])

  scenario("is not made again without proof that it is harmless", { cause: busy(), proofs: [false] }, [
    "fail: busy at 0"
  ])

  scenario("is not made again if the proof lapses during the pause", { cause: busy(), proofs: [true, false] }, [
    "fail: busy at 100"
  ])

  scenario("is not made again once its approval is withdrawn", { cause: busy(), permit: Effect.fail(denied) }, [
    "fail: denied at 100"
  ])

  scenario("waits as long as the server asks", { cause: busy({ "retry-after": "9" }) }, [
    "send at 9000",
    "done at 9000"
  ])

  scenario("fails at once if that wait would use up its time", { cause: busy({ "retry-after": "10" }) }, [
    "fail: busy at 0"
  ])

  scenario(
    "is given up after one second, if the server has never answered",
    { cause: busy(), failures: [busy()], everReached: false, age: 1_000 },
    ["send at 1100", "fail: busy at 1100"]
  )

  scenario("goes on for longer if it has", { cause: busy(), age: 5_000 }, ["send at 5100", "done at 5100"])
})

describe("a send whose session is lost", () => {
  scenario("goes to a new session at once", { cause: lost }, ["lose 4 at 0", "renew at 0", "send at 0", "done at 0"])

  scenario("pauses before a second new session, and causes no third", { cause: lost, failures: [lost, lost] }, [
    ...["lose 4 at 0", "renew at 0", "send at 0"],
    ...["lose 4 at 0", "renew at 100", "send at 100"],
    ...["lose 4 at 100", "fail: lost at 100"]
  ])

  scenario("pauses as usual for another fault in the new session", { cause: lost, failures: [busy()] }, [
    ...["lose 4 at 0", "renew at 0", "send at 0"],
    ...["send at 100", "done at 100"]
  ])

  scenario("counts a session that is lost while it is being set up", { cause: lost, renewals: [lost] }, [
    ...["lose 4 at 0", "renew at 0"],
    ...["lose 4 at 0", "renew at 100", "send at 100", "done at 100"]
  ])

  scenario(
    "fails with any other fault of the handshake, which has had its retries",
    { cause: lost, renewals: [down] },
    ["lose 4 at 0", "renew at 0", "fail: down at 0"]
  )

  scenario("does not give up the session on the word of an attempt that may have run", { cause: lostInDoubt }, [
    "send at 0",
    "done at 0"
  ])

  scenario("fails if it belongs to that session", { cause: lost, movable: false }, ["fail: lost at 0"])

  scenario("fails if there is no handshake to repeat", { cause: lost, handshake: false }, [
    "lose 4 at 0",
    "fail: lost at 0"
  ])

  scenario(
    "waits for the new session before its first attempt, which needs no proof",
    { sessionIsLost: true, proofs: [false] },
    ["renew at 0", "send at 0", "done at 0"]
  )

  scenario("does not wait for one that it cannot move to", { cause: busy(), sessionIsLost: true, movable: false }, [
    "send at 100",
    "done at 100"
  ])
})
