import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import { flags, resolve, server } from "../connection.js"
import { describeSignIn, withOAuth } from "../connectionAuth.js"
import { usage } from "../failure.js"
import { print, printJson } from "../output.js"
import { json } from "./shared.js"

export const login = Command.make("login", { server, json, flags }, (input) =>
  Effect.gen(function* () {
    const target = yield* resolve(input.server, input.flags)
    if (
      target._tag === "Http" &&
      target.credentials._tag === "OAuth" &&
      target.credentials.signIn === "client-credentials"
    ) {
      return yield* usage("Client credentials need no login: give the same flags to each command.")
    }
    const status = yield* withOAuth(target, (oauth) => oauth.signIn)
    yield* input.json ? printJson(status) : print([describeSignIn(status)])
  })
).pipe(Command.withDescription("Sign in with OAuth, and stay signed in"))

const outcomes = {
  revoked: "Signed out. The tokens were revoked.",
  forgotten: "Signed out on this machine. The authorization server did not confirm that the tokens were revoked.",
  "not-signed-in": "You were not signed in."
}

export const logout = Command.make("logout", { server, json, flags }, (input) =>
  Effect.gen(function* () {
    const target = yield* resolve(input.server, input.flags, "never")
    const outcome = yield* withOAuth(target, (oauth) => oauth.signOut)
    yield* input.json ? printJson({ outcome }) : print([outcomes[outcome]])
  })
).pipe(Command.withDescription("Sign out, and revoke the tokens"))
