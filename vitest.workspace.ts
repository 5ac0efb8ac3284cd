import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"

const { paths } = JSON.parse(readFileSync(new URL("tsconfig.base.json", import.meta.url), "utf8")).compilerOptions

/** Public names lead to the sources, as they do for `tsc`. */
const alias = Object.keys(paths).map((name) => ({
  find: new RegExp(`^${name.replace("*", "(.*)")}$`),
  replacement: fileURLToPath(new URL(paths[name][0].replace("*", "$1"), import.meta.url))
}))

const patience = { testTimeout: 60_000, hookTimeout: 60_000 }

export default [
  {
    resolve: { alias },
    test: { name: "source", include: ["packages/!(interop|bench)/test/**/*.test.ts"], ...patience }
  },
  {
    test: {
      name: "built",
      include: ["packages/{interop,bench}/test/**/*.test.ts"],
      server: { deps: { external: [/\/dist\//] } },
      ...patience
    }
  }
]
