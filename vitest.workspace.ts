import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"

const here = (path) => fileURLToPath(new URL(path, import.meta.url))

/** Public names lead to the sources, as they do for `tsc`. */
const sources = (project, version) => {
  const { paths } = JSON.parse(readFileSync(here(project), "utf8")).compilerOptions
  return [
    { find: "#test/effect", replacement: here(`packages/compat/test/effect/${version}.ts`) },
    ...Object.keys(paths)
      .filter((name) => name !== "effect/*")
      .map((name) => ({
        find: new RegExp(`^${name.replace("*", "(.*)")}$`),
        replacement: here(paths[name][0].replace("*", "$1"))
      }))
  ]
}

/** The generators of property tests are Effect 3's on both. */
const effect4 = { find: /^effect(?!\/FastCheck)(\/.*)?$/, replacement: "effect4$1" }

const on3 = { alias: sources("tsconfig.base.json", 3) }
const on4 = { alias: [...sources("tsconfig.v4.json", 4), effect4] }

const patience = { testTimeout: 60_000, hookTimeout: 60_000 }

/** Loading Effect takes longer than most of these run, so `npm test` has them share a thread. Metrics are global. */
const inMemory = "packages/{compat,client,auth,testing}/test/**/!(metrics).test.ts"

/** A test of what only one Effect has is named `*.3.test.ts` or `*.4.test.ts`. */
const without = (version, ...more) => [`**/*.${version}.test.ts`, "**/node_modules/**", ...more]

export default [
  { resolve: on3, test: { name: "memory", include: [inMemory], exclude: without(4), pool: "threads", ...patience } },
  { resolve: on4, test: { name: "memory4", include: [inMemory], exclude: without(3), pool: "threads", ...patience } },
  {
    resolve: on3,
    test: {
      name: "source",
      include: ["packages/{client,ai,node,cli}/test/**/*.test.ts"],
      exclude: without(4, inMemory),
      ...patience
    }
  },
  {
    resolve: on4,
    test: {
      name: "source4",
      include: ["packages/{client,promise,adapters,v4}/test/**/*.test.ts"],
      exclude: without(3, inMemory),
      ...patience
    }
  },
  {
    resolve: on4,
    test: {
      name: "node4",
      include: ["packages/node/test/**/!(host|windows).test.ts"],
      exclude: without(3),
      ...patience
    }
  },
  {
    // Some of these share the helpers of the Node tests.
    resolve: { alias: on3.alias.filter(({ find }) => /#(test|compat)/.test(String(find))) },
    test: {
      name: "built",
      include: ["packages/{interop,bench}/test/**/!(v4).test.ts"],
      server: { deps: { external: [/\/dist\//] } },
      ...patience
    }
  },
  {
    // An Effect 4 application: in the test and in dist/effect4, which vitest therefore loads itself, `effect` is Effect 4.
    resolve: { alias: [effect4] },
    test: {
      name: "built4",
      include: ["packages/interop/test/v4.test.ts"],
      server: { deps: { inline: [/\/dist\/(effect4|via\/v4)/], external: [/\/dist\//] } },
      ...patience
    }
  }
]
