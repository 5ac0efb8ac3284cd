/** Over SSH the browser cannot reach this machine's loopback port, so the user can carry the answer here. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { UserAgent } from "effect-mcp-client/auth"
import { screen } from "../show/status.js"
import { terminal } from "../terminal/elicit.js"
import { note } from "../terminal/output.js"
import { withScheme } from "./values.js"

const hint =
  "If your browser is on another machine, as over SSH, it ends on a page that does not load. " +
  "Paste that page's address here."

/** An address bar may hide the scheme, and people add quotes. */
const addressIn = (line: string): string => withScheme(line.trim().replace(/^["'<]|["'>]$/g, ""))

/** Never ends if the input does, since the browser may still come back by itself. */
const pasted = (page: URL): Effect.Effect<string> =>
  Effect.gen(function* () {
    yield* note(hint)
    const ask = yield* terminal
    while (true) {
      const line = yield* ask(process.stdin.isTTY ? "> " : "")
      const address = addressIn(line)
      const query = URL.canParse(address) ? new URL(address).searchParams : undefined
      // The sign-in page's own address has the state too.
      const answers = query?.has("code") || query?.has("error")
      if (answers && query?.get("state") === page.searchParams.get("state")) return address
      if (line.trim()) yield* note("That is not the answer to this sign-in. Paste the whole address of the last page.")
    }
  }).pipe(
    Effect.scoped,
    screen.withPermits(1),
    Effect.orElse(() => Effect.never)
  )

/** The same user agent, which also takes the answer on standard input. */
export const orPasted: Layer.Layer<UserAgent.UserAgent, never, UserAgent.UserAgent> = Layer.effect(
  UserAgent.UserAgent,
  Effect.map(UserAgent.UserAgent, (agent) => ({
    listen: (registered) =>
      Effect.map(agent.listen(registered), (callback) => ({
        redirectUri: callback.redirectUri,
        visit: (page) => Effect.raceFirst(callback.visit(page), Effect.delay(pasted(page), "50 millis"))
      }))
  }))
)
