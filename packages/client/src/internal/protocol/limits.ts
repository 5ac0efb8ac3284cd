/** Every bound of the client. docs/limits.md lists them; times are in milliseconds. */
export const limits = {
  timeout: 60_000,
  maxTimeout: 3_600_000,
  closeTimeout: 2_000,
  /** Some session-era servers never answer `server/discover`. Longer than the Node wire takes to give up dialling. */
  probeTimeout: 6_000,
  /** For the `endpoint` event of a 2024 server, and for side requests that no caller asked for. */
  errandTimeout: 5_000,
  /** For the rest of a body once its meaning is known, so that the connection can be used again. */
  lingerTimeout: 1_000,
  /** Retries of a server that has never answered stop after this long. */
  firstContact: 1_000,
  /** A stream that stayed up this long was working, even if it had nothing to say. */
  steadyStream: 2_000,
  /** How long the first cached read waits for the listener that is opening. */
  listenerHeadStart: 500,
  /** The longest pause that a server can ask of a reconnecting stream. */
  serverPause: 300_000,
  messageBytes: 128 * 1024 * 1024,
  refusalBytes: 16 * 1024,
  pages: 1_000,
  inputRounds: 32,
  redirects: 5,
  authRecoveries: 3,
  signedSends: 4,
  serverRequests: 256,
  queuedFrames: 1_024,
  queuedBytes: 16 * 1024 * 1024,
  cachedResults: 256,
  /** Counted in characters of JSON. */
  cachedBytes: 16 * 1024 * 1024,
  relistsPerSecond: 10,
  /** Between polls of a task whose server suggests nothing, and the least that it can suggest. */
  taskPoll: 1_000,
  shortestTaskPoll: 10,
  /** For each metric, and for the tool and prompt names in their labels. Both are counted across the process. */
  metricSeries: 2_000,
  metricNames: 256,
  /** Characters of a tool's arguments or result in a span. */
  tracedContent: 16 * 1024,
  rememberedEvents: 1_024
} as const
