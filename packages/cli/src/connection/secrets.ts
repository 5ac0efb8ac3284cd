/** Tells which parts of a server's settings are secrets, or may be. Pure, but for `concealSecretsOf`. */
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import { unescape } from "node:querystring"
import type { JsonObject } from "effect-mcp-client/Protocol"
import { listOr, objectOr, textOr } from "../input/json.js"
import { type Certainty, conceal, discreet, hidden } from "../terminal/secrets.js"
import type { Target } from "./target.js"

type Secret = readonly [Certainty, string]

/** `AUTH_METHOD=password` says what kind of secret there is, and is none. */
const namesSecret = (name: string): boolean =>
  /key|token|secret|pass|auth(?!or(?!iz))|credential|cookie|signature|(^|[_-])(pat|pwd|sig)$/i.test(name) &&
  !/(type|mode|method|scheme|name|url|file|path)$/i.test(name)

/** One word with capitals or digits in it that is no flag, file, version or package. */
const isOpaque = (text: string): boolean =>
  /^\w[\w+=.:~-]{7,}$/.test(text) && /[A-Z\d]/.test(text) && !/\.[a-z]{1,4}$|^\d+[.:-][\d.:-]+$/.test(text)

/** Whether a part of a path is made of words, or is a reference to a variable. Many services put a key in the path. */
const isPlain = (segment: string): boolean =>
  segment.length < 6 ||
  /^(v\d[a-z\d.]{0,7}|\$\w+|\$?\{[\w:]+\})$/.test(segment) ||
  (segment.length <= 20 && /^\.?([a-z]{1,10}([_.-]|$))+$/.test(segment) && !namesSecret(segment))

const urlParts = /^([a-z][a-z\d+.-]*:\/\/|)(?:([^/?#]*)@)?([^/?#]*)([^?#]*)(?:\?([^#]*))?/is

/** Without its password and its query, and with any key in its path hidden. */
export const labelOf = (url: string): string => {
  if (/^unix:/i.test(url)) return url.replace(/[?#].*/s, "")
  const [, scheme = "", , host = "", path = ""] = urlParts.exec(url) ?? []
  return scheme + host + path.replace(/[^/]+/g, (segment) => (isPlain(segment) ? segment : hidden))
}

const inUrl = (text: string): Array<Secret> => {
  const [, scheme, user = "", , path = "", query = ""] = urlParts.exec(text) ?? []
  if (!scheme || /^(unix|file):/i.test(scheme)) return []
  const segments = path.split("/").filter((segment) => !isPlain(segment))
  const found: Array<Secret> = [
    // Without a password, the name is the key.
    ["sure", user.slice(user.indexOf(":") + 1)],
    ["sure", btoa(Buffer.from(unescape(user)).toString("latin1"))],
    ...segments.map((segment): Secret => [segment.length >= 12 ? "sure" : "possible", segment]),
    ...query.split("&").map((pair): Secret => {
      const at = pair.indexOf("=")
      return [at !== -1 && namesSecret(pair.slice(0, at)) ? "sure" : "possible", pair.slice(at + 1)]
    })
  ]
  return found.flatMap(([certainty, value]): Array<Secret> => [
    [certainty, value],
    [certainty, unescape(value)]
  ])
}

const bare = (value: string): string => value.trim().replace(/^(Bearer|Basic|Token) +/i, "")

const inValue = (name: string, value: string): Array<Secret> => {
  if (namesSecret(name)) return [[bare(value).length >= 8 ? "sure" : "possible", bare(value)], ...inUrl(value)]
  return isOpaque(bare(value)) ? [["possible", bare(value)]] : inUrl(value)
}

/** An argument is named by the flag before it, or by its own start: `--token=x`, `TOKEN=x` or `Authorization: x`. */
const split = (arg: string, before = ""): readonly [name: string, value: string] => {
  const [, name, value = ""] = /^(?:--[\w-]+=(?=[\w-]+[=:](?!\/\/)))?([\w-]+)(?:=|:(?!\/\/) *)(.*)$/s.exec(arg) ?? []
  const flag = /^-[\w-]+$/.test(before) && !arg.startsWith("-") ? before : ""
  return name === undefined || namesSecret(flag) ? [flag, arg] : [name, value]
}

const inTable = (table: unknown): Array<readonly [string, string]> =>
  Object.entries(objectOr(table)).map(([name, value]) => [name, textOr(value)])

const secretsOf = (target: Target): Array<Secret> => {
  if (target._tag === "Stdio") {
    const { args = [], command, env } = target.options
    // A whole command line may stand in one word, as after `sh -c`.
    const words = [command, ...args].flatMap((word) => [word, ...(/\s/.test(word) ? word.split(/["'\s]+/) : [])])
    const named = [...inTable(env), ...words.slice(1).map((word, index) => split(word, words[index]))]
    return named.flatMap(([name, value]) => inValue(name, value))
  }
  const { credentials, options } = target
  const oauth = credentials._tag === "OAuth" ? credentials.options : undefined
  const given = [credentials._tag === "Token" && credentials.token, oauth?.client?.secret, options.tls?.passphrase]
  const headers = inTable(options.headers).filter(([name]) => !/^(accept|content-type|user-agent|mcp-)/.test(name))
  return [
    ...given.filter(Predicate.isString).map((value): Secret => ["sure", value]),
    ...headers.map(([, value]): Secret => ["possible", bare(value)]),
    ...[...headers, ...inTable(oauth?.parameters)].flatMap(([name, value]) => inValue(name, value)),
    ...[String(options.url), textOr(options.proxy), `http://host${options.path ?? ""}`].flatMap(inUrl)
  ]
}

/** From now on, nothing that the command says repeats them. Nor does the list of processes. */
export const concealSecretsOf = (target: Target): void => {
  const secrets = secretsOf(target)
  const those = (wanted: Certainty) => secrets.flatMap(([certainty, value]) => (certainty === wanted ? [value] : []))
  conceal({ sure: those("sure"), possible: those("possible") })
  if (process.argv.some((word) => discreet(word, "sure") !== word)) process.title = "emcp"
}

/** An entry for a person to judge. Only a lone word under a secret's name is hidden, so that no script or address can be. */
export const forReview = (entry: JsonObject): JsonObject => {
  const shown = (value: unknown, name: string) =>
    namesSecret(name) && /^\w[\w+=.~-]+$/.test(bare(textOr(value))) ? hidden : value
  const inAddress = (text: string) =>
    text.replace(/^[a-z][a-z\d+.-]*:\/\/\S+$/i, (url) =>
      inUrl(url).reduce((rest, [certainty, value]) => {
        const isWord = certainty === "sure" && /^[\w+=~%-]{6,}$/.test(value)
        return isWord
          ? rest.replace(new RegExp(`(?<=[^/][/:=])${value.replace(/\+/g, "\\+")}(?=[/?&@]|$)`), hidden)
          : rest
      }, url)
    )
  const table = (member: unknown) =>
    Record.map(objectOr(member), (value, name) => shown(Predicate.isString(value) ? inAddress(value) : value, name))
  const args = listOr(entry.args).map(String)
  return {
    ...table(entry),
    headers: table(entry.headers),
    env: table(entry.env),
    inputs: table(entry.inputs),
    args: args.map((arg, index) => {
      const [name, value] = split(arg, args[index - 1])
      return arg.slice(0, arg.length - value.length) + String(shown(inAddress(value), name))
    })
  }
}
