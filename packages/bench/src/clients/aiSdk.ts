import { createMCPClient, type OAuthClientProvider } from "@ai-sdk/mcp"
import { type Connect, member, textOf } from "./types.js"

const neverSignsIn = (): never => {
  throw new Error("The benchmark's token was refused")
}

/** It takes a changing token only from an OAuth provider. */
const signedIn = (token: () => string): OAuthClientProvider => ({
  tokens: () => ({ access_token: token(), token_type: "Bearer" }),
  redirectUrl: "http://127.0.0.1/",
  clientMetadata: { redirect_uris: [] },
  clientInformation: neverSignsIn,
  saveTokens: neverSignsIn,
  redirectToAuthorization: neverSignsIn,
  saveCodeVerifier: neverSignsIn,
  codeVerifier: neverSignsIn
})

export const connect: Connect = async ({ onLog, token, url }) => {
  const client = await createMCPClient({
    transport: { type: "http", url, ...(token && { authProvider: signedIn(token) }) }
  })
  if (onLog) {
    // It has no way to receive notifications, so they are taken straight from its transport, which favours it.
    const transport = Object(member(client, "transport"))
    const deliver: (message: unknown) => void = transport.onmessage
    transport.onmessage = (message: unknown) =>
      member(message, "method") ? onLog(member(member(message, "params"), "data")) : deliver(message)
  }
  return {
    call: async (name, args) => textOf(await client.callTool({ name, arguments: args })),
    list: async () => (await client.listTools()).tools.length,
    close: () => client.close()
  }
}
