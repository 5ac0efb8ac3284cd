/** Mocks of what users have reported of each provider, with the options that docs/oauth.md gives for it. */
import { Effect, expect, it } from "#test/effect"
import { OAuth } from "effect-mcp-client/auth"
import { issuer, metadataUrl, refusal, setUp, tokenUrl, url, type World } from "./world.js"

const client = { id: "app", secret: "secret" }

/** An OpenID document only, with neither registration nor PKCE in it. */
const openIdOnly = (world: World) => {
  delete world.metadata.registration_endpoint
  delete world.metadata.code_challenge_methods_supported
  world.routes[`${issuer}/.well-known/openid-configuration`] = world.routes[metadataUrl]!
  world.routes[metadataUrl] = () => ({ status: 404 })
}

const providers: Record<string, { options: Partial<OAuth.Options>; mock: (world: World) => void }> = {
  "Microsoft Entra": {
    options: { client, assumePkce: true, resource: false, parameters: { prompt: "" } },
    mock(world) {
      openIdOnly(world)
      world.metadata.scopes_supported = ["openid", "offline_access"]
      world.objects = (query) => {
        if (query.has("resource")) return { error: "invalid_target", error_description: "AADSTS9010010" }
        return query.has("prompt") ? { error: "access_denied", error_description: "AADSTS90094" } : undefined
      }
      world.routes[tokenUrl] = (seen) =>
        seen.form.refresh_token && !seen.form.scope ? refusal("invalid_request", "AADSTS90009") : world.token(seen)
    }
  },
  "Amazon Cognito": { options: { client, assumePkce: true }, mock: openIdOnly },
  Auth0: {
    options: { parameters: { audience: url } },
    mock(world) {
      world.resource.authorization_servers = [(world.metadata.issuer = `${issuer}/`)]
      world.routes[tokenUrl] = (seen) =>
        world.pages.at(-1)!.searchParams.has("audience") ? world.token(seen) : { body: { access_token: "eyJh..a.b.c" } }
    }
  },
  Google: {
    options: { client, parameters: { access_type: "offline", prompt: "consent" } },
    mock(world) {
      delete world.metadata.registration_endpoint
      world.resource.authorization_servers = [`${issuer}/`]
      world.routes[tokenUrl] = (seen) => {
        const { body } = world.token(seen)
        return { body: world.pages.at(-1)!.searchParams.has("access_type") ? body : { ...body, refresh_token: null } }
      }
    }
  },
  Keycloak: {
    options: {},
    mock(world) {
      world.routes[`${issuer}/register`] = ({ body }) =>
        JSON.parse(body!).scope ? { ...refusal("insufficient_scope"), status: 403 } : { body: { client_id: "c" } }
    }
  },
  Slack: {
    options: { client },
    mock(world) {
      delete world.metadata.registration_endpoint
      world.metadata.token_endpoint_auth_methods_supported = ["client_secret_post"]
    }
  }
}

it.scoped.each(Object.keys(providers))("%s signs in once, and refreshes", (name) =>
  Effect.gen(function* () {
    const { connect, world } = yield* setUp
    const { mock, options } = providers[name]!
    world.resource.scopes_supported = ["read"]
    mock(world)
    const connected = yield* connect(OAuth.layer({ url, ...options }))
    world.revoke("access")
    yield* connected.callTool("a")
    expect([world.pages.length, world.grants().at(-1)]).toEqual([1, "refresh_token"])
  })
)
