/** Credentials files, with each kind of record. */
import { Effect, Layer } from "effect"
import { TestServer } from "effect-mcp-client/testing"
import { join } from "node:path"
import type { Build } from "../build.js"
import { person, protectedServer, redirectUri } from "../world/oauth.js"
import { url } from "../world/servers.js"
import { writeJson, type Writer } from "./writer.js"

const worldOf = ({ FileCredentials }: Build, file: string) =>
  Layer.mergeAll(FileCredentials.layer({ file }), person, protectedServer([]))

/** A registration and a sign-in, with no account. */
export const writeCredentials: Writer = (build, folder) =>
  Effect.scoped(build.McpClient.make({ url })).pipe(
    Effect.provide(build.OAuth.layer({ url })),
    Effect.provide(worldOf(build, join(folder, "credentials.json")))
  )

export const pendingData = { returnTo: "/invoices" }

/** Three accounts: one is away at the sign-in page, one has a DPoP key, and one has tokens that a refresh replaced. */
export const writeAccounts: Writer = (build, folder) =>
  Effect.gen(function* () {
    const { McpClient, OAuth } = build
    const page = yield* OAuth.begin({ url, account: "pending", redirectUri, data: pendingData })
    writeJson(folder, "sign-in-page.json", page)

    const signIn = Effect.flatMap(OAuth.OAuth, (oauth) => oauth.signIn)
    yield* Effect.provide(signIn, OAuth.layer({ url, account: "dpop", dpop: true }))

    const refreshed = Effect.gen(function* () {
      const client = yield* McpClient.make({ url })
      yield* (yield* TestServer.TestServer).requireToken("access-2")
      yield* client.callTool("echo")
    })
    yield* Effect.provide(Effect.scoped(refreshed), OAuth.layer({ url, account: "refreshed" }))
  }).pipe(Effect.provide(worldOf(build, join(folder, "accounts.json"))))
