/** The tokens that one resource gives in `AAuth-Access`. Each is kept for the user whose request brought it. */
import type * as Wire from "effect-mcp-client/Wire"
import { identifying } from "#internal/call/identity"

const maxUsers = 1024

/** A server's cookies and a DPoP proof change from one request of a user's to the next. */
export const userOf = ({ cookie: _cookie, dpop: _proof, ...headers }: Wire.Headers): string =>
  JSON.stringify(identifying(headers))

export class AccessTokens {
  private readonly byUser = new Map<string, string>()

  /** The value for `Authorization`. */
  of(user: string): string | undefined {
    return this.byUser.get(user)
  }

  /** Takes the token of a response. Anything but a single token68 is ignored, as the draft demands. */
  keep(user: string, headers: Wire.Headers): void {
    const token = /^\s*([\w.~+/-]+=*)\s*$/.exec(headers["aauth-access"] ?? "")?.[1]
    if (token === undefined) return
    this.byUser.delete(user)
    this.byUser.set(user, `AAuth ${token}`)
    const [oldest = ""] = this.byUser.keys()
    if (this.byUser.size > maxUsers) this.byUser.delete(oldest)
  }

  /** After a request with this `Authorization` was refused. Says whether the next would have another. */
  drop(user: string, sent: string | undefined): boolean {
    if (sent === this.of(user)) this.byUser.delete(user)
    return this.byUser.has(user) || sent?.startsWith("AAuth ") === true
  }
}
