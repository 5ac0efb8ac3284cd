/** What is kept between runs. A change that older code would misread needs a new `version`. */
import * as Schema from "#compat/Schema"

const Secret = Schema.RedactedFromValue(Schema.String)
const Strings = Schema.Array(Schema.String)
const optional = <A, I>(schema: Schema.Codec<A, I>) => Schema.optionalKey(schema)

export const version = 1

/** A list in a server's metadata. Some write it as one string with spaces. */
export const List = Schema.Union([Strings, Schema.Words])

/** The members of RFC 8414 metadata that are used here. */
export const Metadata = Schema.Struct({
  issuer: Schema.String,
  token_endpoint: Schema.String,
  authorization_endpoint: optional(Schema.String),
  device_authorization_endpoint: optional(Schema.String),
  registration_endpoint: optional(Schema.String),
  revocation_endpoint: optional(Schema.String),
  scopes_supported: optional(List),
  grant_types_supported: optional(List),
  code_challenge_methods_supported: optional(List),
  token_endpoint_auth_methods_supported: optional(List),
  client_id_metadata_document_supported: optional(Schema.Boolean),
  authorization_response_iss_parameter_supported: optional(Schema.Boolean)
})
export type Metadata = typeof Metadata.Type

/** Who the client is to one issuer. The secret of a client from the options is never kept. */
export const Identity = Schema.Struct({
  source: Schema.Literals(["options", "document", "registration"]),
  id: Schema.String,
  method: Schema.Literals(["none", "client_secret_basic", "client_secret_post", "private_key_jwt"]),
  secret: Schema.optional(Secret)
})
export type Identity = typeof Identity.Type

export const Registration = Schema.Struct({
  identity: Identity,
  redirectUri: Schema.optional(Schema.String),
  scopes: Strings,
  expiresAt: Schema.optional(Schema.Number)
})
export type Registration = typeof Registration.Type

/** The first, with the others inside it: code that expects only one still reads that. */
export const Registrations = Schema.Struct({
  ...Registration.fields,
  others: Schema.optional(Schema.Array(Registration))
})

/** A P-256 key, as in a JWK. */
export const DpopKey = Schema.Struct({ x: Schema.String, y: Schema.String, d: Secret })
export type DpopKey = typeof DpopKey.Type

/** What tokens are asked for, and of whom. */
export const Target = Schema.Struct({
  metadata: Metadata,
  resource: Schema.optional(Schema.String),
  /** The resource came from the options, and not from the server. */
  resourceChosen: Schema.optional(Schema.Boolean),
  /** The `parametersId` of the options. */
  parameters: Schema.optional(Schema.String),
  scopes: Strings,
  /** `offline_access` is among the scopes though the user did not ask for it, or was left out after a refusal. */
  offline: Schema.optional(Schema.Literals(["optional", "refused"])),
  dpopKey: Schema.optional(DpopKey)
})
export type Target = typeof Target.Type

/** What an authorization server has shown that it wants, kept so that no request has to go twice. */
export const Habits = Schema.Struct({
  nonce: Schema.optional(Schema.String),
  secretForm: Schema.optional(Schema.Literals(["basic", "basic-and-id", "post"])),
  refreshNeedsScope: Schema.optional(Schema.Boolean)
})
export type Habits = typeof Habits.Type

/** Times are in milliseconds since 1970. */
export const Tokens = Schema.Struct({
  access: Secret,
  scheme: Schema.Literals(["Bearer", "DPoP"]),
  refresh: Schema.optional(Secret),
  scopes: Strings,
  issuedAt: Schema.Number,
  expiresAt: Schema.optional(Schema.Number),
  habits: Schema.optional(Habits),
  /** The user, as the ID token that came with them has it. */
  subject: Schema.optional(Schema.String)
})
export type Tokens = typeof Tokens.Type

/** Tokens that are out of use, with what it takes to revoke them. */
export const Replaced = Schema.Struct({
  by: Schema.Literals(["sign-in", "refresh"]),
  metadata: Metadata,
  identity: Identity,
  tokens: Tokens
})
export type Replaced = typeof Replaced.Type

/** One account's standing with one resource. It outlives its tokens, so that the next sign-in asks for the same. */
export const SignIn = Schema.Struct({
  /** Stands for the user of the tokens, through every refresh. */
  id: Schema.optional(Schema.String),
  target: Target,
  identity: Identity,
  tokens: Schema.optional(Tokens),
  /** Scopes that the server demanded when nobody could be asked. */
  wanted: Schema.optional(Strings),
  /** The server found the tokens made out to someone else. */
  misaddressed: Schema.optional(Schema.Boolean),
  replaced: Schema.optional(Schema.Array(Replaced))
})
export type SignIn = typeof SignIn.Type

/** The latest, with those for the server's other resources inside it. */
export const SignIns = Schema.Struct({ ...SignIn.fields, others: Schema.optional(Schema.Array(SignIn)) })

/** A sign-in whose user is away at the authorization server. */
export const Pending = Schema.Struct({
  target: Target,
  identity: Identity,
  redirectUri: Schema.String,
  state: Schema.String,
  verifier: Secret,
  expiresAt: Schema.Number,
  /** The application's own, as JSON. */
  data: Schema.optional(Schema.String)
})
export type Pending = typeof Pending.Type
