/** Which proxy, if any, leads to a URL. */
import * as Result from "#compat/Result"
import { BlockList, isIP } from "node:net"
import { unescape } from "node:querystring"

export interface Proxy {
  /** Holds no credentials. */
  readonly url: URL
  /** The value of `Proxy-Authorization`. */
  readonly authorization: string | undefined
}

/** A proxy, or a sentence on why its setting cannot be used. */
export type Setting = Result.Result<Proxy, string>

export const bareHost = (url: URL): string => url.hostname.replace(/^\[|\]$/g, "")

export const portOf = (url: URL): number => Number(url.port || (url.protocol === "https:" ? 443 : 80))

/** `source` names the option or variable. The text may hold a password, so no complaint repeats it. */
export const parseProxy = (text: string, source: string): Setting => {
  // People paste passwords with `#`, `/` or `@` unescaped, so all before the last `@` is taken as credentials.
  const [, scheme = "http", credentials, address] =
    /^(?:([a-z][\w+.-]*):\/\/)?(?:(.*)@)?(.*)$/is.exec(text.trim()) ?? []
  if (!/^https?$/i.test(scheme)) {
    return Result.fail(
      `${source} names a ${scheme} proxy. Only http: and https: proxies are supported. Name one of those, or set proxy: false or NO_PROXY to connect directly.`
    )
  }
  if (!URL.canParse(`${scheme}://${address}`)) {
    return Result.fail(`${source} is not the address of a proxy. Write it as http://user:password@host:port.`)
  }
  const pair = credentials && unescape(credentials.includes(":") ? credentials : `${credentials}:`)
  return Result.succeed({
    url: new URL(new URL(`${scheme}://${address}`).origin),
    authorization: pair ? `Basic ${Buffer.from(pair).toString("base64")}` : undefined
  })
}

const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4")

/** `range` is an address, with or without a prefix length. */
const inRange = (address: string, range: string): boolean => {
  const [network = "", length] = range.split("/")
  const most = isIP(network) === 6 ? 128 : 32
  const bits = length === undefined ? most : /^\d+$/.test(length) ? Number(length) : Infinity
  if (isIP(network) === 0 || bits > most) return false
  const list = new BlockList()
  list.addSubnet(network, bits, familyOf(network))
  return list.check(address, familyOf(address))
}

const matches = (url: URL, entry: string): boolean => {
  const pattern = entry.replace(/^\w+:\/\//, "").replace(/\/$/, "")
  const [, name = pattern, port] = /^\[(.+)\](?::(\d+))?$/.exec(pattern) ?? /^([^:]+):(\d+)$/.exec(pattern) ?? []
  if (port !== undefined && Number(port) !== portOf(url)) return false
  if (name === "*") return true
  const host = bareHost(url).replace(/\.$/, "")
  if (isIP(host) !== 0) return name.endsWith(".*") ? host.startsWith(name.slice(0, -1)) : inRange(host, name)
  const domain = name.replace(/^\*?\.?|\.$/g, "")
  return domain !== "" && (host === domain || host.endsWith(`.${domain}`))
}

/** On a proxy, these would mean the proxy's own machine. */
const loopback = "localhost,127.0.0.0/8,::1,0.0.0.0,::"

export const bypasses = (url: URL, noProxy: string): boolean =>
  `${loopback},${noProxy}`
    .toLowerCase()
    .split(/[\s,;]+/)
    .some((entry) => matches(url, entry))

export type Choose = (url: URL) => Setting | undefined

/** Reads the variables once. A bad value troubles only the requests that would use it. */
export const fromEnvironment = (env: NodeJS.ProcessEnv): Choose => {
  const read = (name: string): string => env[name.toLowerCase()]?.trim() || env[name]?.trim() || ""
  const [http, https, all, noProxy] = [read("HTTP_PROXY"), read("HTTPS_PROXY"), read("ALL_PROXY"), read("NO_PROXY")]
  return (url) => {
    const [own, name] = url.protocol === "https:" ? [https, "HTTPS_PROXY"] : [http, "HTTP_PROXY"]
    const [text, source] = own === "" ? [all, "ALL_PROXY"] : [own, name]
    return text === "" || bypasses(url, noProxy) ? undefined : parseProxy(text, source)
  }
}
