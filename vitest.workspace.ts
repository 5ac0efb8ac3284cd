import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"

const { paths } = JSON.parse(readFileSync(new URL("tsconfig.base.json", import.meta.url), "utf8")).compilerOptions

/** Public names lead to the sources, as they do for `tsc`. */
const alias = Object.keys(paths).map((name) => ({
  find: new RegExp(`^${name.replace("*", "(.*)")}$`),
  replacement: fileURLToPath(new URL(paths[name][0].replace("*", "$1"), import.meta.url))
}))

const patience = { testTimeout: 60_000, hookTimeout: 60_000 }

/** Loading Effect takes longer than most of these run, so `npm test` has them share a thread. Metrics are global. */
const inMemory = "packages/{client,auth,testing,ai}/test/**/!(metrics).test.ts"

export default [
  { resolve: { alias }, test: { name: "memory", include: [inMemory], pool: "threads", ...patience } },
  {
    resolve: { alias },
    test: {
      name: "source",
      include: ["packages/!(interop|bench|v4)/test/**/*.test.ts"],
      exclude: [inMemory, "**/node_modules/**"],
      ...patience
    }
  },
  {
    test: {
      name: "built",
      include: ["packages/{interop,bench}/test/**/!(v4).test.ts"],
      server: { deps: { external: [/\/dist\//] } },
      ...patience
    }
  },
  {
    // An Effect 4 application: in the test and in dist/v4, which vitest therefore loads itself, `effect` is Effect 4.
    resolve: { alias: { effect: "effect4" } },
    test: {
      name: "effect4",
      include: ["packages/interop/test/v4.test.ts", "packages/v4/test/*.test.ts"],
      server: { deps: { inline: [/\/dist\/v4\//], external: [/\/dist\//] } },
      ...patience
    }
  }
]
