// Builds every published package into dist/. With --quick, leaves out the declarations and keeps what is there.
import { build } from "esbuild"
import { execFileSync } from "node:child_process"
import { rmSync, writeFileSync } from "node:fs"
import { createRequire, isBuiltin } from "node:module"
import { fileURLToPath } from "node:url"
import { writeEntries } from "./entries.mjs"
import { buildSplit } from "./split.mjs"
import { trimEffect, trimEffectForWeb } from "./trimEffect.mjs"

process.chdir(fileURLToPath(new URL("..", import.meta.url)))

if (!process.argv.includes("--quick")) {
  rmSync("dist", { recursive: true, force: true })
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc")
  const flags = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly"]
  // packages/v4 is checked against Effect 4, and against the declarations that the first run writes.
  for (const project of ["tsconfig.json", "packages/v4"]) {
    execFileSync(process.execPath, [tsc, "-p", project, ...flags], { stdio: ["ignore", 2, 2] })
  }
}

/** @type {import("esbuild").BuildOptions} */
const common = { outdir: "dist", outbase: "packages", format: "esm", target: "node20", logLevel: "warning" }

// One file for each module: these share the application's own copy of Effect.
await build({
  ...common,
  entryPoints: ["client", "hosts", "auth", "node", "testing", "ai", "adapters", "v4"].map(
    (name) => `packages/${name}/src/**/*.ts`
  )
})

writeEntries()

/**
 * Bundled CommonJS dependencies `require` Node's own modules, and an ES module has no `require`. One made from
 * `import.meta.url` would crash in a program that is bundled to CommonJS.
 * @type {import("esbuild").Plugin}
 */
const requiredBuiltins = {
  name: "required-builtins",
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^(node:)?[a-z_\d/]+$/ }, ({ kind, path }) =>
      kind === "require-call" && isBuiltin(path) ? { path, namespace: "builtin" } : undefined
    )
    onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule(${JSON.stringify(path)})`
    }))
  }
}

// The `main` of jsonc-parser loads its parts in a way that a bundler cannot follow.
const alias = { "jsonc-parser": "jsonc-parser/lib/esm/main.js", tldts: "./scripts/noSuffixList.mjs" }

/**
 * With Effect inside. What only some programs need (OAuth, stdio, cookies) is split off and loaded on first use.
 * @type {import("esbuild").BuildOptions}
 */
const bundled = {
  ...common,
  bundle: true,
  splitting: true,
  platform: "node",
  chunkNames: "chunks/[name]-[hash]",
  alias,
  plugins: [requiredBuiltins, trimEffect],
  // `open` looks for a script beside itself, and takes the root to mean that it was bundled. This URL is valid on every
  // system, and unlike `import.meta` it survives a program's being bundled to CommonJS.
  define: { "import.meta.url": '"file:///C:/"' },
  // Every run parses all of it. Names stay, for stack traces, and lines stay short, since Node prints the one that threw.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 160
}

await build({
  ...bundled,
  entryPoints: ["index", "relay", "host", "hostTesting"].map((name) => `packages/promise/src/${name}.ts`)
})

// For a `require` that cannot load ES modules, as in Jest and before Node 20.19.
await build({
  ...bundled,
  entryPoints: ["packages/promise/src/index.ts"],
  format: "cjs",
  splitting: false,
  outExtension: { ".js": ".cjs" }
})
writeFileSync("dist/promise/src/index.d.cts", 'export * from "./index.js"\n')

// Any import of Node's own fails here.
await buildSplit(
  {
    bundle: true,
    format: "esm",
    platform: "browser",
    target: "es2022",
    alias,
    plugins: [trimEffectForWeb],
    logLevel: "warning"
  },
  ["packages/promise/src/web/index.ts", "packages/promise/src/web/relay.ts"],
  "dist/promise/src/web"
)

await build({
  ...bundled,
  entryPoints: ["packages/cli/src/main.ts", "packages/cli/src/keeper.ts"],
  alias: { ...bundled.alias, prettier: "./packages/cli/src/types/noFormatter.ts" },
  define: {},
  chunkNames: "cli/chunks/[name]-[hash]",
  // It runs a script that lies beside it.
  external: ["open"]
})
