/** What every entry point begins with: checked options, and the records that they stand for. */
import type { KeyValueStore } from "@effect/platform/KeyValueStore"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { Wire } from "effect-mcp-client/Wire"
import { GroupEntry, serverAt } from "#internal/assembly/GroupEntry"
import { Store } from "#internal/runtime/platform"
import type { CredentialLock } from "../CredentialLock.js"
import { digest } from "../internal/digest.js"
import { makeSecrets, namesSecret } from "../internal/secrets.js"
import { type Given, type Settings, settle } from "./options/options.js"
import { isSecret } from "./options/shapes.js"
import { makeBinding } from "./server/binding.js"
import type { Env } from "./server/env.js"
import { type Ledger, makeLedger } from "./tokens/ledger.js"
import { type Slots, slotsIn } from "./tokens/slots.js"
import { makeVault, type Vault } from "./tokens/vault.js"

const secretsIn = ({ assertion, client, clientMetadata, identityProvider, parameters }: Settings) =>
  [
    ...[client, identityProvider?.client].flatMap((one) => [one?.secret, one?.privateKey]),
    ...Object.entries({ ...clientMetadata, ...parameters }).flatMap(([name, value]) =>
      namesSecret(name) ? value : []
    ),
    assertion,
    identityProvider?.idToken
  ].filter(isSecret)

export const makeEnv = (options: Given): Effect.Effect<Env, InvalidOption, Wire> =>
  Effect.gen(function* () {
    const settings = yield* settle(options)
    const secrets = makeSecrets(secretsIn(settings))
    return { settings, secrets, binding: yield* makeBinding(settings, secrets), wire: yield* Wire, habits: new Map() }
  })

/**
 * A group's entry shares the sign-in of no account with the rest of the program, until another entry has its URL. From
 * then on it has its own, even if it is alone again: the other one may be what is left.
 */
const entryAccount = (slot: Slots, url: URL): Effect.Effect<string | undefined> =>
  Effect.gen(function* () {
    const entry = Option.getOrUndefined(yield* Effect.serviceOption(GroupEntry))
    if (entry?.server !== serverAt(url)) return undefined
    const mark = slot("entry", digest(entry.server, entry.name), Schema.Boolean)
    const marked = yield* Effect.orElseSucceed(mark.read, () => false)
    if (!marked && !entry.hasTwin()) return undefined
    if (!marked) yield* Effect.ignore(mark.write(true))
    return `entry:${entry.name}`
  })

export const openRecords = ({
  secrets,
  settings
}: Env): Effect.Effect<
  { readonly vault: Vault; readonly ledger: Ledger },
  never,
  KeyValueStore | CredentialLock | Scope.Scope
> =>
  Effect.gen(function* () {
    const slot = slotsIn(yield* Store, settings.url, secrets)
    const vault = yield* makeVault(slot, settings.url, settings.account ?? (yield* entryAccount(slot, settings.url)))
    return { vault, ledger: yield* makeLedger(settings, vault) }
  })
