import * as Effect from "effect/Effect"
import type { CookieJar } from "tough-cookie"

/** Load balancers keep a session on one node by cookie. Most servers set none, so the library is loaded on need. */
export class Cookies {
  private jar: CookieJar | undefined
  private unread: Array<readonly [string, URL]> = []

  store(cookies: ReadonlyArray<string>, url: URL): void {
    for (const cookie of cookies) this.unread.push([cookie, url])
  }

  header(url: URL): Effect.Effect<string> {
    if (!this.jar) {
      const load = Effect.promise(() => import("tough-cookie"))
      return Effect.flatMap(load, ({ CookieJar }) => {
        // Every request goes to the one origin, so the rules that keep sites apart have nothing to do here.
        this.jar ??= new CookieJar(undefined, { rejectPublicSuffixes: false, looseMode: true })
        return this.header(url)
      })
    }
    for (const [cookie, from] of this.unread.splice(0)) this.jar.setCookieSync(cookie, from.href, { ignoreError: true })
    return Effect.succeed(this.jar.getCookieStringSync(url.href))
  }
}
