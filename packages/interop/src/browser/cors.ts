import type { RequestListener } from "node:http"

export interface Cors {
  readonly origin: string
  readonly methods: ReadonlyArray<string>
  readonly allow: ReadonlyArray<string>
  readonly expose: ReadonlyArray<string>
}

/** Puts a CORS policy before `handle`, and adds to `asked` each header that a preflight asks leave to send. */
export const withCors =
  (cors: Cors, asked: Set<string>, handle: RequestListener): RequestListener =>
  (request, response) => {
    response.setHeader("access-control-allow-origin", cors.origin)
    response.setHeader("access-control-expose-headers", cors.expose.join(", "))
    if (request.method !== "OPTIONS") return handle(request, response)
    for (const name of request.headers["access-control-request-headers"]?.split(",") ?? []) asked.add(name.trim())
    response.setHeader("access-control-allow-methods", cors.methods.join(", "))
    response.setHeader("access-control-allow-headers", cors.allow.join(", "))
    response.writeHead(204).end()
  }
