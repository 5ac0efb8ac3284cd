/**
 * Everything that can go wrong, one tagged class for each kind. No error holds a token, the value of a configured
 * header, a session id or a URL's query.
 */
import * as Data from "effect/Data"
import type { ErrorFields } from "./internal/protocol/errorFields.js"

/** The connection could not be made, or broke. */
export class Io extends Data.TaggedError("Io")<ErrorFields["Io"]> {}

/** The server answered with a status other than success. */
export class Refused extends Data.TaggedError("Refused")<ErrorFields["Refused"]> {}

/** The reply has a media type that is of no use here, such as a web page's. */
export class MediaType extends Data.TaggedError("MediaType")<ErrorFields["MediaType"]> {}

/** The reply has no media type, and its body does not show what it is. */
export class MissingMediaType extends Data.TaggedError("MissingMediaType")<ErrorFields["MissingMediaType"]> {}

/** The JSON is not a JSON-RPC message. */
export class NotAMessage extends Data.TaggedError("NotAMessage")<ErrorFields["NotAMessage"]> {}

/** The server accepted a request, and no reply to it can arrive. */
export class Unanswered extends Data.TaggedError("Unanswered")<ErrorFields["Unanswered"]> {}

/** Credentials could not be had, or a request could not be signed. */
export class Authorization extends Data.TaggedError("Authorization")<ErrorFields["Authorization"]> {}

/** A body could not be written as JSON, read as JSON, or decompressed. */
export class Body extends Data.TaggedError("Body")<ErrorFields["Body"]> {}

/** An event on a stream holds broken JSON. */
export class Frame extends Data.TaggedError("Frame")<ErrorFields["Frame"]> {}

/** A stream ended before its work was done, and cannot be resumed. */
export class StreamEnded extends Data.TaggedError("StreamEnded")<ErrorFields["StreamEnded"]> {}

/** The budget for resuming a stream ran out. */
export class ResumeExhausted extends Data.TaggedError("ResumeExhausted")<ErrorFields["ResumeExhausted"]> {}

/** The operation needs a session, and the server has issued none. */
export class NoSessionYet extends Data.TaggedError("NoSessionYet")<ErrorFields["NoSessionYet"]> {}

/** A session id, or a saved session, cannot be used. */
export class SessionId extends Data.TaggedError("SessionId")<ErrorFields["SessionId"]> {}

/** An address is malformed, or leads where the client will not go. */
export class Url extends Data.TaggedError("Url")<ErrorFields["Url"]> {}

/** An option cannot be used: an illegal header, bad key material, a negative timeout. */
export class InvalidOption extends Data.TaggedError("InvalidOption")<ErrorFields["InvalidOption"]> {}

/** A deadline passed. */
export class Timeout extends Data.TaggedError("Timeout")<ErrorFields["Timeout"]> {}

/** Something went past one of the client's bounds. */
export class TooLarge extends Data.TaggedError("TooLarge")<ErrorFields["TooLarge"]> {}

/** The server no longer knows the session, and the request could not be moved to a new one. */
export class SessionLost extends Data.TaggedError("SessionLost")<ErrorFields["SessionLost"]> {}

/** The server, the transport or this machine cannot do what was asked. */
export class Unsupported extends Data.TaggedError("Unsupported")<ErrorFields["Unsupported"]> {}

/** A result lacks what its method promises. */
export class InvalidResult extends Data.TaggedError("InvalidResult")<ErrorFields["InvalidResult"]> {}

/** The peer declined the request. `message` is the peer's own. */
export class RpcError extends Data.TaggedError("RpcError")<ErrorFields["RpcError"]> {}

/** A typed tool ran and reports a failure. `callTool` gives the same as a result with `isError`. */
export class ToolError extends Data.TaggedError("ToolError")<ErrorFields["ToolError"]> {}

/** What a `Wire` can fail with. */
export type WireError = Io | Body | Unsupported

/** What any HTTP request can fail with. */
export type RequestError = WireError | Authorization | InvalidOption | Refused | SessionId | Timeout | TooLarge | Url

/** What sending a message that expects no reply can fail with. */
export type NotifyError = RequestError | SessionLost

/** What carrying a request and its reply can fail with. */
export type TransportError =
  NotifyError | Frame | MediaType | MissingMediaType | NotAMessage | ResumeExhausted | StreamEnded | Unanswered

/** What a call can fail with. */
export type CallError = TransportError | InvalidResult | RpcError

/** Any error of the client. */
export type McpError = CallError | NoSessionYet | ToolError

/** Narrows a failure of unknown origin. It goes by shape, so it knows the errors of the Promise API's bundle too. */
export const isMcpError = (error: unknown): error is McpError =>
  error instanceof Error && "_tag" in error && "delivery" in error
