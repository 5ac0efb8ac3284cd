// Effect's runtime keeps hold of things that nobody can use in a copy that is sealed inside a bundle.
import { readFileSync } from "node:fs"

/** @typedef {Record<string, [string, string][]>} Cuts For each of Effect's files, a text and what takes its place. */

/** @type {Cuts} */
const everywhere = {
  // The set behind `Fiber.roots`. Each call would pass through it, with the cost that `runtime/Roll.ts` explains.
  "internal/runtime.js": [["fiberScope.globalScope.add(runtime.runtimeFlags, fiberRuntime);", ""]]
}

/** @type {Cuts} */
const onTheWeb = {
  ...everywhere,
  // Copies of Effect share their defaults, and an application's own must never get those that are cut below.
  "GlobalValue.js": [["let globalStore;", "let globalStore = new Map();"]],
  // Config, which the Promise API never reads.
  "internal/defaultServices.js": [["configProvider.fromEnv()", "undefined"]],
  // Micro and batched requests, of which it makes none.
  "internal/fiberRuntime.js": [
    ["Micro.runFork(Micro.provideContext(op, this.currentContext))", "undefined"],
    ["runBlockedRequests(op.effect_instruction_i0)", "undefined"]
  ],
  // Two kinds of metric that neither the client nor the runtime has.
  "internal/metric/registry.js": [
    ["metricHook.frequency(key)", "undefined"],
    ["metricHook.summary(key)", "undefined"]
  ]
}

/** @type {(cuts: Cuts) => import("esbuild").Plugin} */
const cutting = (cuts) => ({
  name: "trim-effect",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]effect[\\/]dist[\\/]esm[\\/]/ }, ({ path }) => {
      const own = cuts[path.replaceAll("\\", "/").replace(/.*\/dist\/esm\//, "")]
      if (!own) return undefined
      let contents = readFileSync(path, "utf8")
      for (const [text, replacement] of own) {
        if (!contents.includes(text)) throw new Error(`${path} no longer has "${text}". Update scripts/trimEffect.mjs.`)
        contents = contents.replace(text, replacement)
      }
      return { contents }
    })
  }
})

export const trimEffect = cutting(everywhere)

export const trimEffectForWeb = cutting(onTheWeb)
