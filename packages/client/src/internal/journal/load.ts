/** The only way to the journal's code, which is loaded where a journal is provided. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { CallJournal, type JournalFor, noJournal, PoolAccount } from "../client/Journal.js"

export const journalFor: JournalFor = (core, tasks, account) =>
  Effect.contextWithEffect((context: Context.Context<never>) => {
    const given = <I, A>(tag: Context.Tag<I, A>) => Option.getOrUndefined(Context.getOption(context, tag))
    const service = given(CallJournal)
    if (!service) return Effect.succeed(noJournal)
    return Effect.map(
      Effect.promise(() => import("./journal.js")),
      ({ make }) => make(service, core, tasks, account ?? core.http?.account ?? given(PoolAccount))
    )
  })
