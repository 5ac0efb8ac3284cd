import * as Effect from "effect/Effect"
import type { CookieJar } from "tough-cookie"

/** Users whose cookies are kept. The one that has been silent longest gives way. */
const mostUsers = 1_024

interface Jar {
  jar?: CookieJar
  readonly unread: Array<readonly [string, URL]>
  /** Every name that has been set or removed in it. For this user, that replaces the session's cookie. */
  readonly named: Set<string>
}

const emptyJar = (): Jar => ({ unread: [], named: new Set() })

const isPersonal = (cookie: string): boolean =>
  /^[^=]*(user|uid|sess|sid|auth|token|jwt|login|account|tenant|org|ident|member|who)/i.test(cookie) &&
  !/^[^=]*(affinity|sticky|route)/i.test(cookie)

let library: typeof import("tough-cookie") | undefined

/** Most servers set no cookie, so the library is loaded on need. */
const loaded = Effect.suspend(() =>
  library ? Effect.succeed(library) : Effect.promise(async () => (library = await import("tough-cookie")))
)

/**
 * A cookie goes back only with the credentials that got it, since it may stand for their user. Those of the handshake go
 * with the session, as its id does, since load balancers route by them. That is, unless their name speaks of a user.
 */
export class Cookies {
  private readonly session = emptyJar()
  private readonly users = new Map<string, Jar>()

  store(cookies: ReadonlyArray<string>, url: URL, user: string): void {
    const jar = this.users.get(user) ?? emptyJar()
    this.keep(user, jar)
    for (const cookie of cookies) jar.unread.push([cookie, url])
  }

  /** A handshake has set cookies. Those that users got in the last session could lead to its node, and are dropped. */
  opened(cookies: ReadonlyArray<string>, url: URL, user: string): void {
    this.users.clear()
    for (const cookie of cookies) {
      if (isPersonal(cookie)) this.store([cookie], url, user)
      else this.session.unread.push([cookie, url])
    }
  }

  /** One user's token has been renewed. */
  move(from: string, to: string): void {
    const jar = this.users.get(from)
    if (jar && !this.users.has(to)) this.keep(to, jar)
  }

  header(url: URL, user: string): Effect.Effect<string> {
    return Effect.map(loaded, ({ CookieJar }) => {
      const own = this.users.get(user)
      if (own) this.keep(user, own)
      const read = (one: Jar) => {
        // Every request goes to the one origin, so the rules that keep sites apart have nothing to do here.
        const jar = (one.jar ??= new CookieJar(undefined, { rejectPublicSuffixes: false, looseMode: true }))
        for (const [cookie, from] of one.unread.splice(0)) {
          const set = jar.setCookieSync(cookie, from.href, { ignoreError: true })
          if (set) one.named.add(set.key)
        }
        return jar.getCookiesSync(url.href)
      }
      const mine = own ? read(own) : []
      const shared = read(this.session).filter(({ key }) => !own?.named.has(key))
      return [...shared, ...mine].map((cookie) => cookie.cookieString()).join("; ")
    })
  }

  private keep(user: string, jar: Jar): void {
    this.users.delete(user)
    this.users.set(user, jar)
    const [oldest] = this.users.keys()
    if (oldest !== undefined && this.users.size > mostUsers) this.users.delete(oldest)
  }
}
