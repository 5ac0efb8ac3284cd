/** The format of an input handle, and its being good once. */
import * as Effect from "effect/Effect"
import * as Result from "#compat/Result"
import { type CallError, InvalidOption } from "../../../McpError.js"
import type { Call } from "../../call/Call.js"
import { invalidOption } from "../../protocol/errors.js"
import { writeJson } from "../../protocol/values/json.js"
import { holds } from "../../protocol/values/largeIntegers.js"
import { canonical, isObject, objectOr, parseJson } from "../../protocol/messages.js"
import { checksum, excerpt } from "../../protocol/values/text.js"
import type { InputHandle } from "../../protocol/types.js"
import type { Requester } from "../Requester.js"

/** A database may order the members anew, and may write one that is missing as `null`. */
const sumOf = ({
  arguments: args,
  exact,
  id,
  inputRequests,
  key,
  name,
  origin,
  owner,
  requestState,
  round
}: InputHandle): number =>
  checksum(canonical([id, origin, owner, name, args, inputRequests, requestState, key, round]) + (exact ?? ""))

/** `JSON.stringify` makes strings of large integers, so a handle that has any keeps its data as text too. */
const asPlainJson = (handle: InputHandle): InputHandle => {
  if (!holds(handle)) return handle
  const { arguments: args, inputRequests, requestState } = handle
  return JSON.parse(JSON.stringify({ ...handle, exact: writeJson({ args, inputRequests, requestState }) }))
}

const withDigits = (handle: InputHandle): InputHandle => {
  if (typeof handle.exact !== "string") return handle
  const { args, inputRequests, requestState } = objectOr(parseJson(handle.exact))
  return { ...handle, arguments: objectOr(args), inputRequests: objectOr(inputRequests), requestState }
}

/** Under a key, a call that is replayed gives the same handle again. */
export const sealed = (handle: InputHandle): InputHandle => {
  const named = {
    ...asPlainJson(handle),
    id: handle.key === undefined ? crypto.randomUUID() : `${handle.key}#${handle.round}`
  }
  return { ...named, sum: sumOf(named) }
}

const isHandle = (value: unknown): value is InputHandle => {
  const { arguments: args, id, inputRequests, key, name, round, version } = objectOr(value)
  const isKey = typeof (key ?? "") === "string"
  const isKnown = version === 1 ? id === undefined : version === 2 && typeof id === "string"
  return (
    isKnown && typeof name === "string" && isObject(args) && isObject(inputRequests) && isKey && Number.isInteger(round)
  )
}

const unusable = (message: string) => Result.fail(invalidOption(message))

/** Where a question was asked, and for whom. */
export type Home = Pick<InputHandle, "origin" | "owner">

export const homeOf = ({ core, parts }: Requester): Home => ({
  origin: core.known.origin,
  owner: checksum(canonical([core.http?.endpoint.url.pathname.replace(/\/$/, ""), parts.account]))
})

/** Without a `home`, only the handle itself is checked. */
export const parseHandle = (given: unknown, home: Home | undefined): Result.Result<InputHandle, InvalidOption> => {
  if (typeof given === "string") return unusable("The handle is text. Give the object that JSON.parse makes of it.")
  const { taskId, version } = objectOr(given)
  if (taskId !== undefined) return unusable("This is a task's handle. Give it to awaitTask.")
  if (typeof version === "number" && version > 2) {
    return unusable(`The handle has format ${version}, and this release reads formats 1 and 2. Upgrade.`)
  }
  if (!isHandle(given)) return unusable("This is not the handle of an InputRequired. Give that member unchanged.")
  if (home && (given.origin ?? undefined) !== home.origin) {
    const [from, to] = [given.origin, home.origin].map((place) =>
      excerpt(String(place ?? "a server without a URL"), 100)
    )
    return unusable(`The question was asked by ${from}, so its answers are not sent to ${to}.`)
  }
  if (home && given.version !== 1 && given.owner !== home.owner && given.sum === sumOf(given))
    return unusable(
      "The question was asked for another account, or at another path. Answer it with a client like that one."
    )
  return given.version === 1 || given.sum === sumOf(given)
    ? Result.succeed(
        withDigits({ ...given, key: given.key ?? undefined, requestState: given.requestState ?? undefined })
      )
    : unusable("The handle has been changed since it was made. Give it as startTool gave it.")
}

/** What a handle without a key is known by. One of format 1 has only its content. */
export const nameOf = (handle: InputHandle): string => `input-handle-${handle.id ?? sumOf(handle)}`

/** The handles that this process has used without a journal, the oldest first. */
const used = new Set<string>()

const mostUsed = 100_000

/** Runs `send` unless the handle has been used. It stays good if the call may be sent again. */
export const onceInProcess = <A>(
  call: Call,
  name: string,
  send: Effect.Effect<A, CallError>
): Effect.Effect<A, CallError> =>
  Effect.uninterruptibleMask((restore) => {
    if (used.has(name)) {
      call.delivery.mayHaveRun()
      const message = "The handle has been used already, so its tool may have run. Nothing was sent."
      return Effect.fail(new InvalidOption({ message, delivery: "unknown" }))
    }
    const [oldest] = used.add(name)
    if (oldest !== undefined && used.size > mostUsed) used.delete(oldest)
    const isGood = () => call.delivery.ofCall === "not-run" || call.options.safe === true
    return Effect.onError(restore(send), () => Effect.sync(() => isGood() && used.delete(name)))
  })
