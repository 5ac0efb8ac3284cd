import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type Hint, isCurrent } from "../protocol/Delivery.js"
import { resultOf } from "../protocol/errors.js"
import { unrestricted, withPage } from "../protocol/freshness.js"
import { limits } from "../protocol/limits.js"
import { isGap, objectOr } from "../protocol/messages.js"
import { lists } from "../protocol/results.js"
import { isStateless, type ParamHeader, paramHeadersOf } from "../protocol/routing.js"
import type { JsonObject, Notification } from "../protocol/types.js"
import { SingleFlight } from "../runtime/SingleFlight.js"
import type { Continuity } from "../listener/Continuity.js"
import type { Connection, Errand } from "./Connection.js"
import { allPages } from "./pages.js"

const none: ReadonlyArray<ParamHeader> = []

const textOf = (headers: Errand["headers"]): string => JSON.stringify(headers ?? {})

interface Listed extends Hint {
  readonly receivedAt: number
  /** The count of changes of credentials when it came, unless its list is the same for everyone. */
  readonly credentials: number | undefined
  /** The headers of the call that it was listed for, unless its list is the same for everyone. */
  readonly headers: string | undefined
}

/** What the tool lists that passed by said of each tool: which arguments to mirror, and whether it may run twice. */
export class ToolHints {
  /** The stream on which the server has undertaken to announce a change of its tools. */
  voucher: Continuity | undefined
  private mirrored: Map<string, ReadonlyArray<ParamHeader>> | undefined
  private hints: Map<string, Listed> | undefined
  /** The tick of the last change. One that was announced while a list was on its way may not be in that list. */
  private changedAt = 0
  private flight: SingleFlight<void> | undefined

  constructor(private readonly connection: Connection) {}

  learn({ headers: own, request }: Pick<Errand, "headers" | "request">, page: JsonObject, askedAt: number): void {
    const { http, lifetime } = this.connection.core
    const receivedAt = lifetime.now()
    const { isPrivate, until } = withPage(unrestricted, page, receivedAt)
    const credentials = isPrivate ? http?.credentialChanges : undefined
    const asked = { askedAt, receivedAt, until, credentials, headers: isPrivate ? textOf(own) : undefined }
    if (objectOr(request.params).cursor === undefined) this.hints = undefined
    for (const tool of Array.isArray(page.tools) ? page.tools : []) {
      const { annotations, inputSchema, name } = objectOr(tool)
      if (typeof name !== "string") continue
      const { idempotentHint, readOnlyHint } = objectOr(annotations)
      const repeatable = readOnlyHint === true || idempotentHint === true
      ;(this.hints ??= new Map()).set(name, { repeatable, ...asked })
      const headers = isStateless(request) ? Either.getOrElse(paramHeadersOf(inputSchema), () => none) : none
      if (headers.length > 0) (this.mirrored ??= new Map()).set(name, headers)
      else this.mirrored?.delete(name)
    }
  }

  /** A gap in a call's stream says nothing of the list: where it could, `outdate` is called for it. */
  observe(notification: Notification): void {
    const changed = notification.method === "notifications/tools/list_changed"
    if (changed || (isGap(notification) && notification.params.method === undefined)) this.outdate()
  }

  /** A stale header is refused before the tool runs, and mended then. A stale hint could run a tool twice. */
  outdate(): void {
    this.changedAt = this.connection.core.lifetime.tick()
  }

  headersOf(name: unknown): ReadonlyArray<ParamHeader> {
    return (typeof name === "string" && this.mirrored?.get(name)) || none
  }

  /** What a current list says of the tool, for a call that failed at the tick `failedAt`. It lists again if it has to. */
  prove(name: unknown, failedAt: number, errand: Errand): Effect.Effect<boolean | undefined> {
    return Effect.gen(this, function* () {
      if (typeof name !== "string") return undefined
      // What counts is what the tool was when it ran, so a later list can withdraw a hint but not grant one.
      const known = this.listedFor(name, errand)
      if (known?.repeatable === false && known.askedAt < failedAt) return false
      // A list that was already under way is older than the failure, so it may take two.
      for (let listings = 0; listings < 2 && this.current(name, failedAt, errand) === undefined; listings++) {
        const joined = this.flight?.age !== undefined
        const { changedAt } = this
        // A tool that was safe is worth waiting out an outage for. For any other, the caller hears at once.
        yield* this.relist(errand, this.hints?.get(name)?.repeatable === true)
        if (!joined && changedAt === this.changedAt) break
      }
      return this.current(name, failedAt, errand)
    })
  }

  /** Lists the tools, once for all that need it. A list that fails or hangs must not hide why the call failed. */
  relist(errand: Errand, patient: boolean): Effect.Effect<void> {
    const { connection } = this
    const page = (params: JsonObject) =>
      Effect.flatMap(
        connection.sendFor(errand, "tools/list", params, patient ? {} : { safe: false, timeout: limits.errandTimeout }),
        resultOf
      )
    const listed = Effect.ignore(allPages(lists.tools, connection.core.settings, page))
    const flight = (this.flight ??= new SingleFlight(connection.core.lifetime))
    return Effect.ignore(flight.join(errand.deadline, (whileAwaited) => whileAwaited(listed)))
  }

  private listedFor(name: string, { headers }: Errand): Listed | undefined {
    const hint = this.hints?.get(name)
    return hint?.headers === undefined || hint.headers === textOf(headers) ? hint : undefined
  }

  private current(name: string, failedAt: number, errand: Errand): boolean | undefined {
    const { http, hub, lifetime } = this.connection.core
    const hint = this.listedFor(name, errand)
    if (!hint || hint.askedAt < this.changedAt) return undefined
    const now = lifetime.now()
    if (hint.askedAt > failedAt && now - hint.receivedAt <= limits.freshList) return hint.repeatable
    const isOurs = hint.credentials === undefined || hint.credentials === http?.credentialChanges
    return isOurs && isCurrent(hint, now, hub.congested ? undefined : this.voucher?.open?.tick)
      ? hint.repeatable
      : undefined
  }
}
