/** Not an `RcMap`, which refuses a new key while idle ones fill it, and cannot close what is in use. */
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as FiberSet from "effect/FiberSet"
import * as Scope from "effect/Scope"
import { Account, BearerAuth } from "effect-mcp-client/BearerAuth"
import type { McpClient } from "effect-mcp-client/McpClient"
import type { Key, McpClientPool, Options } from "../McpClientPool.js"
import { type CallError, type InvalidOption, Io, isMcpError, TooLarge } from "effect-mcp-client/McpError"
import { RequestSigner } from "effect-mcp-client/RequestSigner"
import { PoolAccount } from "#internal/client/Journal"
import { invalidOption } from "#internal/protocol/errors"
import { parseMillis } from "#internal/runtime/settings"

interface Slot {
  readonly id: string
  readonly account: string
  readonly scope: Scope.CloseableScope
  readonly connecting: Fiber.Fiber<McpClient, CallError>
  users: number
  idling: Fiber.Fiber<void>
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
    const idleTimeout = yield* parseMillis("idleTimeout", options.idleTimeout, 300_000)
    // Were either in the pool's context, every account would act with the same credentials.
    const context = Context.unsafeMake<R>(Context.omit(BearerAuth, RequestSigner)(yield* Effect.context<R>()).unsafeMap)
    const clients = yield* Scope.fork(yield* Effect.scope, ExecutionStrategy.parallel)
    const fork = yield* FiberSet.makeRuntime<never, void, never>()
    /** The one that was last released comes last. */
    const slots = new Map<string, Slot>()
    /** Those that take no new use, and are closed once their last has ended. */
    const retired = new Set<Slot>()
    const gate = yield* Effect.makeSemaphore(1)
    let closed = false

    const close = (slot: Slot): Fiber.Fiber<void> => {
      if (slots.get(slot.id) === slot) slots.delete(slot.id)
      retired.delete(slot)
      fork(Fiber.interruptFork(slot.idling))
      return fork(Effect.uninterruptible(Scope.close(slot.scope, Exit.void)))
    }

    const open = (key: Key, id: string): Effect.Effect<Slot, TooLarge> =>
      Effect.gen(function* () {
        if (slots.size >= capacity) {
          const idle = [...slots.values()].find(({ users }) => users === 0)
          const message = `All ${capacity} clients of the pool are in use. Raise capacity to have more.`
          if (!idle) return yield* new TooLarge({ message, limit: capacity, delivery: "not-run" })
          close(idle)
        }
        const scope = yield* Scope.fork(clients, ExecutionStrategy.sequential)
        // Apart from the caller, since others may come to wait for it.
        const connecting = yield* Effect.suspend(() => connect(key)).pipe(
          Effect.provideService(PoolAccount, key.account),
          Effect.provideService(Account, key.account),
          Effect.mapInputContext((_: Context.Context<never>) => Context.add(context, Scope.Scope, scope)),
          Effect.interruptible,
          Effect.forkIn(scope)
        )
        return { id, account: key.account, scope, connecting, users: 0, idling: Fiber.void }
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
        yield* Fiber.interruptFork(slot.idling)
        return slot
      }).pipe(gate.withPermits(1))

    const release = (slot: Slot): void => {
      if (--slot.users > 0) return
      if (slots.get(slot.id) !== slot) return void (retired.has(slot) && close(slot))
      slots.delete(slot.id)
      slots.set(slot.id, slot)
      const expire = Effect.sync(() => void (slot.users === 0 && close(slot)))
      slot.idling = fork(Effect.interruptible(Effect.delay(expire, idleTimeout)))
    }

    const clientOf = (slot: Slot): Effect.Effect<McpClient, CallError> =>
      Effect.flatMap(Fiber.await(slot.connecting), (exit) => {
        if (Exit.isFailure(exit)) close(slot)
        return Exit.isInterrupted(exit) ? dropped() : exit
      })

    yield* Effect.addFinalizer(() => {
      closed = true
      return Fiber.awaitAll([...slots.values(), ...retired].map(close))
    })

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
          return Effect.asVoid(Fiber.awaitAll([...slots.values(), ...retired].filter(isMeant).map(close)))
        }),
      size: Effect.sync(() => slots.size)
    }
  })
