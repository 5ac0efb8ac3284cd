// A real nginx with TLS, in a folder of its own.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { makeAuthority } from "../../../node/test/wire/certificates.js"
import { condaBin } from "../conda.js"
import { type Daemon, freePort, startDaemon } from "./daemon.js"

export const authority = makeAuthority()

const program = join(await condaBin(["nginx=1.31.1"]), "nginx")

/** Run by root, nginx would give its workers the group `nobody`, which Debian lacks. */
const user = process.getuid?.() === 0 ? "user root root;" : ""

/** Directives for the top of the file, and for its one server. */
export interface Directives {
  readonly main?: string
  readonly server: string
}

const configuration = (port: number, { main = "", server }: Directives): string => `
daemon off;
${user}
${main}
pid nginx.pid;
error_log stderr;
events {}
http {
  ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path temp;`).join(" ")}
  log_format codings '$sent_http_content_encoding $sent_http_content_type $server_protocol $status';
  access_log access.log codings;
  proxy_http_version 1.1;
  proxy_buffering off;
  server {
    listen 127.0.0.1:${port} ssl;
    ssl_protocols TLSv1.2 TLSv1.3;
    ssl_certificate cert.pem;
    ssl_certificate_key key.pem;
    ${server}
  }
}`

export interface Nginx extends Daemon, AsyncDisposable {
  readonly url: string
  /** For each request: its reply's coding and type, its version of HTTP, and its status. */
  readonly log: () => string
}

export const startNginx = async (directives: Directives): Promise<Nginx> => {
  const [dir, port] = [mkdtempSync(join(tmpdir(), "nginx-")), await freePort()]
  const remove = () => rmSync(dir, { recursive: true })
  const { cert, key } = authority.server()
  const files = {
    "nginx.conf": configuration(port, directives),
    "cert.pem": cert,
    "key.pem": key,
    "ca.pem": authority.ca
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text)
  const daemon = await startDaemon(program, ["-e", "stderr", "-p", dir, "-c", "nginx.conf"], port).catch((error) => {
    remove()
    throw error
  })
  return {
    ...daemon,
    url: `https://localhost:${port}/mcp`,
    log: () => readFileSync(join(dir, "access.log"), "utf8"),
    [Symbol.asyncDispose]: () => daemon.stop().then(remove)
  }
}
