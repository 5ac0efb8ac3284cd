/** Not an `RcMap`, which refuses a new key while idle ones fill it, and cannot close what is in use. */
import * as Cause from "effect/Cause"
import * as Context from "#compat/Context"
import * as Effect from "#compat/Effect"
import * as Exit from "#compat/Exit"
import * as Fiber from "#compat/Fiber"
import * as Runtime from "#compat/Runtime"
import * as Scope from "#compat/Scope"
import * as Semaphore from "#compat/Semaphore"
import { Account, BearerAuth } from "effect-mcp-client/BearerAuth"
import type { McpClient } from "effect-mcp-client/McpClient"
import type { Key, McpClientPool, Options } from "../McpClientPool.js"
import { type CallError, type InvalidOption, Io, isMcpError, TooLarge } from "effect-mcp-client/McpError"
import { RequestSigner } from "effect-mcp-client/RequestSigner"
import { PoolAccount } from "#internal/client/Journal"
import { invalidOption } from "#internal/protocol/errors"
import { closeTogether, type Ending } from "#internal/session/closeTogether"
import { parseMillis } from "#internal/runtime/settings"

interface Slot {
  readonly id: string
  readonly account: string
  readonly scope: Scope.Closeable
  readonly connecting: Fiber.Fiber<McpClient, CallError>
  users: number
  idling?: Fiber.Fiber<void>
  closing?: Fiber.Fiber<void>
}

const idOf = ({ account, url }: Key): string => JSON.stringify([account, URL.canParse(url) ? new URL(url).href : url])

const dropped = () => new Io({ reason: "closed", message: "The pool has closed this client.", delivery: "not-run" })

/** A scope that was not granted is not among these: the account's other calls can go on. */
const isSignedOut = (cause: Cause.Cause<unknown>): boolean => {
  const error = Cause.squash(cause)
  if (!isMcpError(error)) return false
  if (error._tag === "Refused") return error.status === 401
  return error._tag === "Authorization" && error.code === "sign_in_required" && error.missingScopes === undefined
}

export const make = <R>(options: Options<R>): Effect.Effect<McpClientPool, InvalidOption, R | Scope.Scope> =>
  Effect.gen(function* () {
    const { capacity = 100, connect } = options
    if (!(capacity >= 1)) return yield* invalidOption("capacity must be a positive number.")
    const idleTimeout = yield* Effect.fromResult(parseMillis("idleTimeout", options.idleTimeout, 300_000))
    // Were either in the pool's context, every account would act with the same credentials.
    const context = Context.without(yield* Effect.context<R>(), BearerAuth, RequestSigner)
    const runtime = yield* Runtime.current
    const fork = <A, E>(effect: Effect.Effect<A, E>) => Runtime.runFork(runtime, effect)
    /** The one that was last released comes last. */
    const slots = new Map<string, Slot>()
    /** Those that take no new use, and are closed once their last has ended. */
    const retired = new Set<Slot>()
    const leaving = new Set<Fiber.Fiber<void>>()
    const gate = yield* Semaphore.make(1)
    let closed = false

    const everySlot = (): Array<Slot> => [...slots.values(), ...retired]

    const close = (slot: Slot, ending: Ending = Exit.void): Fiber.Fiber<void> => {
      if (slots.get(slot.id) === slot) slots.delete(slot.id)
      retired.delete(slot)
      Fiber.interruptUnsafe(slot.idling)
      return (slot.closing ??= fork(Effect.uninterruptible(Scope.close(slot.scope, ending))))
    }

    /** Closes one while the pool goes on. */
    const dismiss = (slot: Slot): Fiber.Fiber<void> => {
      const closing = close(slot)
      leaving.add(closing)
      closing.addObserver(() => leaving.delete(closing))
      return closing
    }

    const open = (key: Key, id: string): Effect.Effect<Slot, TooLarge> =>
      Effect.gen(function* () {
        if (slots.size >= capacity) {
          const idle = [...slots.values()].find(({ users }) => users === 0)
          const message = `All ${capacity} clients of the pool are in use. Raise capacity to have more.`
          if (!idle) return yield* new TooLarge({ message, limit: capacity, delivery: "not-run" })
          dismiss(idle)
        }
        const scope = yield* Scope.make()
        // Apart from the caller, since others may come to wait for it.
        const connecting = yield* Effect.suspend(() => connect(key)).pipe(
          Effect.provideService(PoolAccount, key.account),
          Effect.provideService(Account, key.account),
          Effect.updateContext((_: Context.Context<never>) => Context.add(context, Scope.Scope, scope)),
          Effect.interruptible,
          Effect.forkIn(scope)
        )
        return { id, account: key.account, scope, connecting, users: 0 }
      })

    const acquire = (key: Key): Effect.Effect<Slot, CallError> =>
      Effect.gen(function* () {
        if (closed) return yield* dropped()
        // Users whose account is missing would share one client.
        if (typeof key?.account !== "string" || !key.account) return yield* invalidOption("account must name a user.")
        const id = idOf(key)
        const slot = slots.get(id) ?? (yield* open(key, id))
        slots.set(id, slot)
        slot.users++
        Fiber.interruptUnsafe(slot.idling)
        return slot
      }).pipe(gate.withPermits(1))

    const release = (slot: Slot): void => {
      if (--slot.users > 0) return
      if (slots.get(slot.id) !== slot) return void (retired.has(slot) && dismiss(slot))
      slots.delete(slot.id)
      slots.set(slot.id, slot)
      const expire = Effect.sync(() => void (slot.users === 0 && dismiss(slot)))
      slot.idling = fork(Effect.interruptible(Effect.delay(expire, idleTimeout)))
    }

    const clientOf = (slot: Slot): Effect.Effect<McpClient, CallError> =>
      Effect.flatMap(Fiber.await(slot.connecting), (exit) => {
        if (Exit.isFailure(exit)) dismiss(slot)
        return Exit.hasInterrupts(exit) ? dropped() : exit
      })

    // Behind the gate, so that no client is added meanwhile.
    const empty = Effect.sync(() => {
      const all = everySlot()
      closed = true
      slots.clear()
      retired.clear()
      return all
    }).pipe(gate.withPermits(1))
    yield* Effect.addFinalizer(() =>
      Effect.gen(function* () {
        const all = yield* empty
        const earlier = [...leaving]
        yield* closeTogether(all, close)
        yield* Fiber.awaitAll(earlier)
      })
    )

    return {
      use: (key, work) =>
        Effect.acquireUseRelease(
          acquire(key),
          (slot) => Effect.flatMap(clientOf(slot), work),
          (slot, exit) =>
            Effect.sync(() => {
              // Other uses may have calls that the server has taken.
              if (Exit.isFailure(exit) && isSignedOut(exit.cause) && slots.get(slot.id) === slot) {
                slots.delete(slot.id)
                retired.add(slot)
              }
              release(slot)
            })
        ),
      drop: ({ account, url }) =>
        Effect.suspend(() => {
          const isMeant = (slot: Slot) => (url ? slot.id === idOf({ account, url }) : slot.account === account)
          return Effect.asVoid(Fiber.awaitAll(everySlot().filter(isMeant).map(dismiss)))
        }),
      size: Effect.sync(() => slots.size)
    }
  })
