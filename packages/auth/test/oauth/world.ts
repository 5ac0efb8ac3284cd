/** An MCP server and its authorization server as one in-memory `Wire`. Nothing here touches a network. */
import { Clock, Context, Effect, Fiber, KeyValueStore, Layer, TestClock } from "#test/effect"
import { McpClient } from "effect-mcp-client"
import { OAuth, UserAgent } from "effect-mcp-client/auth"
import type { BearerAuth } from "effect-mcp-client/BearerAuth"
import { Io } from "effect-mcp-client/McpError"
import * as Wire from "effect-mcp-client/Wire"
import { createHash } from "node:crypto"

export const url = "https://mcp.example.com/mcp"
export const issuer = "https://auth.example.com"
export const resourceMetadataUrl = "https://mcp.example.com/.well-known/oauth-protected-resource/mcp"
export const metadataUrl = `${issuer}/.well-known/oauth-authorization-server`
export const tokenUrl = `${issuer}/token`

/** Every secret in this world holds it. */
export const marker = "MARKER"

export interface Seen extends Wire.Request {
  readonly form: Record<string, string>
}
export type Answer = { status?: number; headers?: Record<string, string>; body?: unknown } | "drop" | "hang"
export type Route = (request: Seen) => Answer | Promise<Answer>

export const metadataOf = (at: string): Record<string, unknown> => ({
  issuer: at,
  authorization_endpoint: `${at}/authorize`,
  token_endpoint: `${at}/token`,
  registration_endpoint: `${at}/register`,
  revocation_endpoint: `${at}/revoke`,
  device_authorization_endpoint: `${at}/device`,
  code_challenge_methods_supported: ["S256"]
})

export const refusal = (error: string, error_description?: string) => ({
  status: 400,
  body: { error, error_description }
})

export const jwt = (claims: object): string => `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.sig`

/** Fails as a store does. */
export const storeFault = (description: string): Effect.Effect<never, KeyValueStore.KeyValueStoreError> => {
  const fail = Effect.fail({ description })
  const store = KeyValueStore.fromTexts({
    get: () => fail,
    set: () => fail,
    remove: () => fail,
    clear: fail,
    keys: fail
  })
  return Effect.andThen(store.set("", ""), Effect.never)
}

/** Leaves the sign-in of no account as a release would that kept neither its id nor its parameters. */
export const asOlderRelease = (store: KeyValueStore.KeyValueStore): Effect.Effect<void, unknown> =>
  Effect.gen(function* () {
    const name = createHash("sha256")
      .update(JSON.stringify([url, ""]))
      .digest("hex")
    const key = `mcp-oauth.sign-in.${name.slice(0, 32)}`
    const record = JSON.parse((yield* KeyValueStore.get(store, key))!)
    delete record.value.id
    delete record.value.target.parameters
    yield* store.set(key, JSON.stringify(record))
  })

export class World {
  readonly seen: Array<Seen> = []
  /** The sign-in pages that the user was sent to. */
  readonly pages: Array<URL> = []
  readonly metadata = metadataOf(issuer)
  readonly resource: Record<string, unknown> = { resource: url, authorization_servers: [issuer] }
  /** Live tokens and codes, with their scopes. */
  readonly live = new Map<string, string>()
  /** The scope that each tool needs. */
  readonly needs: Record<string, string> = {}
  /** What names resolve to, where that is no public address. */
  readonly addresses: Record<string, string> = {}
  challenge = `Bearer resource_metadata="${resourceMetadataUrl}"`
  /** The error with which the sign-in page answers, if any. */
  objects: (query: URLSearchParams) => Record<string, string> | undefined = () => undefined
  private serial = 0

  readonly routes: Record<string, Route> = {
    [url]: (request) => this.mcp(request),
    [resourceMetadataUrl]: () => ({ body: this.resource }),
    [metadataUrl]: () => ({ body: this.metadata }),
    [tokenUrl]: (request) => this.token(request),
    [`${issuer}/register`]: () => ({ status: 201, body: { client_id: `client-${++this.serial}` } }),
    [`${issuer}/revoke`]: ({ form }) => (this.live.delete(form.token!), {})
  }

  private mint(kind: string, scope: string) {
    const value = `${kind}-${marker}-${++this.serial}`
    this.live.set(value, scope)
    return value
  }

  issue(scope = "") {
    const tokens = { access_token: this.mint("access", scope), refresh_token: this.mint("refresh", scope) }
    return { ...tokens, token_type: "Bearer", expires_in: 3600 }
  }

  /** Codes and refresh tokens are good once. */
  token({ form }: Seen): { status?: number; body: Record<string, unknown> } {
    const spent = form.code ?? form.refresh_token
    const scope = spent === undefined ? (form.scope ?? "") : this.live.get(spent)
    if (scope === undefined) return { status: 400, body: { error: "invalid_grant" } }
    this.live.delete(spent!)
    return { body: this.issue(scope) }
  }

  mcp({ body, headers }: Seen): Answer {
    const scope = this.live.get(headers.authorization?.split(" ")[1] ?? "")
    if (scope === undefined) return { status: 401, headers: { "www-authenticate": this.challenge } }
    const { id, method, params } = JSON.parse(body!)
    const needed = this.needs[params?.name]
    if (needed && !scope.split(" ").includes(needed)) {
      return { status: 403, headers: { "www-authenticate": `Bearer error="insufficient_scope", scope="${needed}"` } }
    }
    const discovered = { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } }
    const result = { "server/discover": discovered, "tools/list": { tools: [] } }[method as string] ?? { content: [] }
    return { body: { jsonrpc: "2.0", id, result: { resultType: "complete", ...result } } }
  }

  /** Ends every token of a kind. */
  revoke(kind: "access" | "refresh") {
    for (const token of this.live.keys()) if (token.startsWith(kind)) this.live.delete(token)
  }

  answer({ searchParams: query }: URL): string {
    const members = this.objects(query) ?? { code: this.mint("code", query.get("scope") ?? "") }
    return `${query.get("redirect_uri")}?${new URLSearchParams({ ...members, state: query.get("state")! })}`
  }

  /** The callback of a user who approves. */
  approve(page: URL): string {
    this.pages.push(page)
    return this.answer(page)
  }

  to(address: string): Array<Seen> {
    return this.seen.filter((request) => request.url.origin + request.url.pathname === address)
  }

  grants(): Array<string | undefined> {
    return this.to(tokenUrl).map(({ form }) => form.grant_type)
  }

  readonly wire = Layer.succeed(Wire.Wire, {
    exchange: (request, receiver) => {
      let aborted = false
      const control = { pause() {}, resume() {}, abort: () => void (aborted = true) }
      if (request.addresses?.admits(this.addresses[request.url.hostname] ?? "203.0.113.1") === false) {
        receiver.onError(
          new Io({ message: "Barred", reason: "connect", code: Wire.barredAddress, delivery: "not-run" })
        )
        return control
      }
      const seen = { ...request, form: Object.fromEntries(new URLSearchParams(request.body)) }
      this.seen.push(seen)
      const route: Route = this.routes[request.url.origin + request.url.pathname] ?? (() => ({ status: 404 }))
      void Promise.resolve(route(seen)).then((answer) => {
        if (aborted || answer === "hang") return
        if (answer === "drop") {
          return receiver.onError(new Io({ message: "The connection broke", reason: "broken", delivery: "unknown" }))
        }
        const { body = "", headers, status = 200 } = answer
        receiver.onHead({ status, headers: { "content-type": "application/json", ...headers }, cookies: [] })
        if (!aborted) receiver.onChunk(new TextEncoder().encode(typeof body === "string" ? body : JSON.stringify(body)))
        if (!aborted) receiver.onEnd()
      })
      return control
    }
  })

  agent(visit = (page: URL): Effect.Effect<string, unknown> => Effect.sync(() => this.approve(page))) {
    return UserAgent.layer({ redirectUri: "http://127.0.0.1:4000/callback", visit })
  }
}

type AuthLayer<E> = Layer.Layer<BearerAuth | OAuth.OAuth, E, Wire.Wire | OAuth.Storage | UserAgent.UserAgent>

/** A world and one store. Each `start` stands for a process of its own that shares them. */
export const setUp = Effect.gen(function* () {
  const world = new World()
  const storage = yield* Layer.build(OAuth.layerMemoryStorage)
  const shared = Layer.mergeAll(world.wire, world.agent(), Layer.succeedContext(storage))
  const start = <E>(layer: AuthLayer<E> = OAuth.layer({ url }) as AuthLayer<E>) =>
    Effect.map(Layer.build(Layer.provideMerge(layer, shared)), (context) => ({
      context,
      oauth: Context.get(context, OAuth.OAuth),
      connect: Effect.provide(McpClient.make({ url }), context)
    }))
  const connect = <E>(layer?: AuthLayer<E>) => Effect.flatMap(start(layer), (process) => process.connect)
  return { world, storage, shared, start, connect }
})

/** Runs an effect that pauses before it retries, moving the clock past each short sleep as it comes. */
export const hurried = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.gen(function* () {
    const fiber = yield* Effect.forkChild(effect)
    while (Fiber.pollUnsafe(fiber) === undefined) {
      yield* Effect.promise(() => new Promise((resolve) => setTimeout(resolve, 1)))
      const next = Math.min(...(yield* TestClock.sleeps()))
      if (next - (yield* Clock.currentTimeMillis) === 250) yield* TestClock.setTime(next)
    }
    return yield* Fiber.join(fiber)
  })

/** Lets promises and WebCrypto run, in real time, until the condition holds. */
export const until = (condition: () => boolean): Effect.Effect<void> =>
  Effect.promise(async () => {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 1))
  })
