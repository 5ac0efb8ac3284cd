/** Resolves a name for a request that may reach only some addresses. */
import * as Effect from "#compat/Effect"
import type { Io } from "effect-mcp-client/McpError"
import { type AddressFilter, barredAddress } from "effect-mcp-client/Wire"
import dns from "node:dns"
import type { LookupFunction } from "node:net"
import { connectFault } from "../faults.js"
import { bareHost } from "./proxies.js"

const barred = (address: string): Error =>
  Object.assign(new Error(`its name resolves to ${address}, which this request may not reach`), { code: barredAddress })

/** The socket connects to what this one lookup found, so a name cannot change its answer after the check. */
export const filtered =
  (filter: AddressFilter): LookupFunction =>
  (host, options, done) =>
    dns.lookup(host, options, (error, found, family) => {
      if (error) return done(error, found, family)
      const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address)
      const wrong = addresses.find((address) => !filter.admits(address))
      done(wrong === undefined ? null : barred(wrong), found, family)
    })

/**
 * A proxy resolves the name itself, and many take only names. So all that can be done is to ask here too. Behind a
 * proxy there may be nobody to answer, and then the proxy decides.
 */
export const checkForProxy = (url: URL, filter: AddressFilter): Effect.Effect<void, Io> =>
  Effect.callback<void, Io>((resume) => {
    const end = (error: NodeJS.ErrnoException | null): void =>
      resume(error?.code === barredAddress ? Effect.fail(connectFault(error, url.origin)) : Effect.void)
    if (filter.admits(undefined)) filtered(filter)(bareHost(url), { all: true }, end)
    else end(barred("an address that only the proxy knows"))
  }).pipe(Effect.timeoutOption("2 seconds"), Effect.asVoid)
