/** How widely an address can be reached. Pure. */

export type Reach = "public" | "private" | "link-local" | "loopback"

const reachOfIpv4 = (a: number, b: number): Reach => {
  if (a === 127 || a === 0) return "loopback"
  if (a === 169 && b === 254) return "link-local"
  const isPrivate =
    a === 10 ||
    (a === 172 && b >= 16 && b < 32) ||
    (a === 192 && b === 168) ||
    (a === 100 && b >= 64 && b < 128) ||
    (a === 198 && (b === 18 || b === 19)) ||
    a >= 224
  return isPrivate ? "private" : "public"
}

const reachOfIpv6 = (address: string): Reach => {
  if (address === "::1" || address === "::") return "loopback"
  // Mapped, compatible and NAT64 addresses end in an IPv4 address.
  const embedded = /^(?:::ffff:|::|64:ff9b::)([\da-f]{1,4}):[\da-f]{1,4}$/.exec(address)?.[1]
  if (embedded !== undefined) return reachOfIpv4(parseInt(embedded, 16) >> 8, parseInt(embedded, 16) & 255)
  if (/^fe[89ab][\da-f]:/.test(address)) return "link-local"
  return /^[23][\da-f]{3}:/.test(address) ? "public" : "private"
}

/** Judged by the host as written; `URL` has already turned every spelling of an IP address into the usual one. */
export const reachOf = (url: URL): Reach => {
  const host = url.hostname.replace(/\.$/, "")
  if (host.startsWith("[")) return reachOfIpv6(host.slice(1, -1))
  const ipv4 = /^(\d+)\.(\d+)\.\d+\.\d+$/.exec(host)
  if (ipv4) return reachOfIpv4(Number(ipv4[1]), Number(ipv4[2]))
  if (/(^|\.)localhost$/.test(host)) return "loopback"
  return !host.includes(".") || /\.(local|localdomain|internal|lan|home\.arpa)$/.test(host) ? "private" : "public"
}

/** For an IP address as a resolver gives it, which may have a zone. */
export const reachOfAddress = (address: string): Reach => {
  const url = `http://${address.includes(":") ? `[${address.replace(/%.*/s, "")}]` : address}`
  return URL.canParse(url) ? reachOf(new URL(url)) : "link-local"
}
