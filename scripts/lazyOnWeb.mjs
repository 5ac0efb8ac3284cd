// Few pages follow a task, take a question as a value or meet a server of 2024, so /web loads that code on first use.
// The other builds do not: under a TestClock, time would move on while the file is being read.
import { basename } from "node:path"

/**
 * `x.lazyOnWeb.ts` exports the module `x.ts` as an Effect named `x`. This has that Effect import it.
 * @type {import("esbuild").Plugin}
 */
export const lazyOnWeb = {
  name: "lazy-on-web",
  setup({ onLoad }) {
    onLoad({ filter: /\.lazyOnWeb\.ts$/ }, ({ path }) => {
      const name = basename(path, ".lazyOnWeb.ts")
      const contents = `import { loadOnUse } from "#promise/web/loadOnUse"
        export const ${name} = loadOnUse(() => import("./${name}.js"))`
      return { contents }
    })
  }
}
