import { createRequire } from "node:module"
import { objectOr, textOr } from "./input/json.js"

/** The package reaches itself by its own name, wherever it is installed. */
export const version: string = textOr(
  objectOr(createRequire(import.meta.url)("effect-mcp-client/package.json")).version
)
