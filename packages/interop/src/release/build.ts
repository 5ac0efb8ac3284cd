/** The public modules of a built checkout, so that its own code writes the samples. */
import type * as Client from "effect-mcp-client"
import type * as Auth from "effect-mcp-client/auth"
import type * as NodeAuth from "effect-mcp-client/auth/node"
import type * as Node from "effect-mcp-client/node"
import { createRequire } from "node:module"
import { join } from "node:path"
import { pathToFileURL } from "node:url"

export type Build = typeof Client & typeof Auth & typeof NodeAuth & typeof Node

export const buildOf = async (checkout: string): Promise<Build> => {
  // A package can import itself by name.
  const { resolve } = createRequire(join(checkout, "package.json"))
  const load = (path: string) => import(pathToFileURL(resolve(`effect-mcp-client${path}`)).href)
  return Object.assign({}, ...(await Promise.all(["", "/auth", "/auth/node", "/node"].map(load))))
}
