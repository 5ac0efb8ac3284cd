// The suite imports `fs.globSync`, which Node 20 lacks, for a command that is not used here. This supplies the name.
import { register } from "node:module"
import { isMainThread } from "node:worker_threads"

if (isMainThread) register(import.meta.url)

const fs = `export * from "node:fs"; export { default } from "node:fs"; export const globSync = undefined`

/** @type {import("node:module").ResolveHook} */
export const resolve = (specifier, context, next) =>
  specifier === "fs" && context.parentURL?.endsWith("/conformance/dist/index.js")
    ? { url: `data:text/javascript,${encodeURIComponent(fs)}`, shortCircuit: true }
    : next(specifier, context)
