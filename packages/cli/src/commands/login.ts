import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import { lacksOAuth } from "../failures/advice.js"
import { connect, flags, server, type Target } from "../connection/connect.js"
import { usage } from "../failures/failure.js"
import { print, printJson } from "../terminal/output.js"
import { port, remote } from "../remote/flags.js"
import { json, resolveRemote, withVerbosity } from "./shared.js"

const auth = Effect.promise(() => import("../connection/auth.js"))

/** Succeeds if the server wants no credentials. */
const asNobody = (target: Target) =>
  connect(target._tag === "Http" ? { ...target, credentials: { _tag: "AsGiven" } } : target, { listen: false }).pipe(
    Effect.scoped,
    Effect.as({ signedIn: false } as const)
  )

export const login = Command.make("login", { server, port, json, flags, remote }, (input) =>
  Effect.gen(function* () {
    const target = yield* resolveRemote(input)
    const { describeSignIn, withOAuth } = yield* auth
    const how = target._tag === "Http" && target.credentials._tag === "OAuth" ? target.credentials.signIn : undefined
    if (how === "never") return yield* usage("emcp login needs --sign-in browser, link or device.")
    if (how === "client-credentials") {
      return yield* usage("Client credentials need no login: give the same flags to each command.")
    }
    const status = yield* withOAuth(target, (oauth) => oauth.signIn).pipe(
      Effect.catchIf(lacksOAuth, (error) => Effect.orElseFail(asNobody(target), () => error))
    )
    yield* input.json
      ? printJson(status)
      : print([status.signedIn ? describeSignIn(status) : "The server has no sign-in, and lets you in without one."])
  }).pipe(withVerbosity(input.remote))
).pipe(Command.withDescription("Sign in with OAuth, and stay signed in"))

const outcomes = {
  revoked: "Signed out. The tokens were revoked.",
  forgotten: "Signed out on this machine. The authorization server did not confirm that the tokens were revoked.",
  "not-signed-in": "You were not signed in."
}

export const logout = Command.make("logout", { server, port, json, flags, remote }, (input) =>
  Effect.gen(function* () {
    const target = yield* resolveRemote(input, "never")
    const { withOAuth } = yield* auth
    const outcome = yield* withOAuth(target, (oauth) => oauth.signOut)
    yield* input.json ? printJson({ outcome }) : print([outcomes[outcome]])
  }).pipe(withVerbosity(input.remote))
).pipe(Command.withDescription("Sign out, and revoke the tokens"))
