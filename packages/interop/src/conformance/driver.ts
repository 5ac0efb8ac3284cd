// The client under test: a user of the public API, who sets the options that a scenario's context calls for.
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { McpClient } from "effect-mcp-client"
import { OAuth, UserAgent } from "effect-mcp-client/auth"
import { NodeMcpClient } from "effect-mcp-client/node"

const url = process.argv.at(-1) ?? ""
const scenario = process.env["MCP_CONFORMANCE_SCENARIO"] ?? ""

interface Context {
  readonly client_id?: string
  readonly client_secret?: string
  readonly private_key_pem?: string
  readonly issuer?: string
  readonly valid_jwt?: string
  readonly idp_issuer?: string
  readonly idp_token_endpoint?: string
  readonly idp_client_id?: string
  readonly idp_id_token?: string
  readonly toolCalls?: ReadonlyArray<{ readonly name: string; readonly arguments: Record<string, unknown> }>
}
const given: Context = JSON.parse(process.env["MCP_CONFORMANCE_CONTEXT"] ?? "{}")

/** The suite's pages approve at once, with a redirect. */
const user = UserAgent.layer({
  redirectUri: "http://localhost:3000/callback",
  visit: (page) => Effect.promise(async () => (await fetch(page, { redirect: "manual" })).headers.get("location") ?? "")
})

const auth = () => {
  const client = { id: given.client_id ?? "", secret: given.client_secret, privateKey: given.private_key_pem }
  if (scenario.startsWith("auth/client-credentials")) return OAuth.layerClientCredentials({ url, client })
  if (given.valid_jwt) return OAuth.layerJwtBearer({ url, client, assertion: given.valid_jwt })
  if (given.idp_issuer) {
    const identityProvider = {
      issuer: given.idp_issuer,
      tokenEndpoint: given.idp_token_endpoint,
      client: { id: given.idp_client_id ?? "" },
      idToken: given.idp_id_token ?? ""
    }
    return OAuth.layerEnterprise({ url, client, identityProvider })
  }
  return OAuth.layer({
    url,
    client: given.client_id ? client : undefined,
    issuer: given.issuer,
    clientMetadataUrl: "https://conformance-test.local/client-metadata.json",
    dpop: scenario.startsWith("auth/dpop") ? true : undefined
  }).pipe(Layer.provide([OAuth.layerMemoryStorage, user]))
}

const use = (client: McpClient.McpClient) =>
  Effect.gen(function* () {
    const tools = yield* client.listTools
    const argumentsOf: Record<string, Record<string, unknown>> = {
      add_numbers: { a: 2, b: 3 },
      valid_tool: { region: "us-west1" },
      lookup_user: { id: "a" },
      json_schema_echo: { schema: tools[0]?.inputSchema }
    }
    const calls = given.toolCalls ?? tools.map(({ name }) => ({ name, arguments: argumentsOf[name] ?? {} }))
    // That scenario's server lists a tool and cannot run it.
    if (scenario === "json-schema-ref-no-deref") return
    yield* Effect.forEach(calls, (call) => client.callTool(call.name, call.arguments), { concurrency: "unbounded" })
    if (scenario !== "http-standard-headers") return
    for (const { uri } of yield* client.listResources) yield* client.readResource(uri)
    for (const { name } of yield* client.listPrompts) yield* client.getPrompt(name)
  })

/** The suite takes a read of the second file to mean that the first was accepted. */
const useSkills = (client: McpClient.McpClient) =>
  Effect.gen(function* () {
    const skills = yield* client.listSkills
    if (scenario.endsWith("no-prefetch")) return
    for (const skill of skills) {
      yield* client.readSkill(skill)
      yield* client.readSkill(skill, "references/FORMS.md")
    }
  })

await NodeMcpClient.make({
  url,
  auth: scenario.startsWith("auth/") ? auth() : undefined,
  onElicit: () => Effect.succeed({ action: "accept", content: {} }),
  onSample: () => Effect.fail("There is no model here"),
  onListRoots: () => Effect.succeed([])
}).pipe(
  Effect.flatMap(scenario.startsWith("sep-2640-") ? useSkills : use),
  Effect.scoped,
  Effect.catchAll((error) =>
    Effect.sync(() => {
      console.error(`${error._tag}: ${error.message}`)
      process.exitCode = 1
    })
  ),
  Effect.runPromise
)
