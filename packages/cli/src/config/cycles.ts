/** Keeps a bridge from starting itself without end. */
import * as Either from "effect/Either"
import { resolve } from "node:path"
import { textsIn } from "#hosts/switches/switches"
import { type Failure, usage } from "../failures/failure.js"
import { withHome } from "../input/files.js"
import { objectOr } from "../input/json.js"
import type { Found } from "./standing.js"

const emcp = /(^|[\\/])(emcp(\.cmd)?|cli[\\/]src[\\/]main\.js|effect-mcp-client(@.*)?)$/

/** The arguments of an entry that runs `emcp bridge`. */
const bridgeWords = ({ given }: Found): ReadonlyArray<string> => {
  const { args, command } = objectOr(given)
  const words = textsIn([command, args].flat())
  const at = words.findIndex((word) => emcp.test(word))
  return at === -1 || !words.includes("bridge", at) ? [] : words.slice(at + 1)
}

/** The host's file has the entry for the bridge to all servers among those servers. */
export const bridgesAll = (server: Found): boolean => bridgeWords(server).includes("--all")

export const namesItself = (server: Found): boolean => {
  const words = bridgeWords(server).flatMap((word) => word.split(/(?<=^--config)=/))
  const rest = words.toSpliced(words.indexOf("bridge"), 1)
  const config = words.includes("--config") ? words[words.indexOf("--config") + 1] : undefined
  const isSameFile = (file: string) => resolve(server.workspace, withHome(file)) === resolve(withHome(server.file))
  // Without --config it finds what we found, unless we were given the file.
  return rest.includes(server.name) && (config === undefined ? server.host !== undefined : isSameFile(config))
}

export const circular = (label: string): Failure =>
  usage(`The bridge to ${label} would start itself without end. Give the bridge the server's URL or command.`)

/** For the loops that no entry shows, each bridge tells the programs that it starts which bridges they are under. */
export const lineage = (key: string, label: string): Either.Either<{ readonly EMCP_BRIDGES: string }, Failure> => {
  const above = process.env.EMCP_BRIDGES?.split(" ") ?? []
  return above.includes(key) ? Either.left(circular(label)) : Either.right({ EMCP_BRIDGES: [...above, key].join(" ") })
}
