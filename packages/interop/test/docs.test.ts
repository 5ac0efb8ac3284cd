// Every `ts` block of the README and docs/ must compile. One that follows the comment `<!-- run -->` must also run to
// its end, with a server-everything standing in for http://localhost:3001/mcp.
import { readdirSync, readFileSync } from "node:fs"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { blocksOf, effectMajorOf } from "../src/docs/blocks.js"
import { compile, transpile } from "../src/docs/compile.js"
import { exampleUrl, run } from "../src/run.js"
import { type Running, startEverything } from "../src/servers/index.js"

const root = new URL("../../../", import.meta.url)
const pages = ["README.md", ...readdirSync(new URL("docs", root)).map((name) => `docs/${name}`)]
const blocks = pages
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) => blocksOf(page, readFileSync(new URL(page, root), "utf8")))

it("finds blocks, their lines and their marks", () => {
  const page = "# T\n<!-- run -->\n\n```ts\na\nb\n```\n````md\n```ts\nquoted\n```\n````\n- item\n  ```ts\n  c\n  ```\n"
  expect(blocksOf("p.md", page)).toEqual([
    { page: "p.md", line: 5, code: "a\nb\n", run: true },
    { page: "p.md", line: 15, code: "  c\n", run: false }
  ])
})

it.for([3, 4] as const)("the examples for Effect %i compile", { timeout: 180_000 }, (major) => {
  // The one fault expected shows that faults are found, placed, and judged by the right Effect: only 4 has `Result`.
  const onlyInTheOther = major === 3 ? "Result" : "Either"
  const control = blocksOf("control.md", `\n\`\`\`ts\n\nimport { ${onlyInTheOther} } from "effect"\n\`\`\`\n`)
  const faults = compile([...control, ...blocks.filter((block) => effectMajorOf(block) === major)], major)
  expect(faults).toEqual([expect.stringMatching(/^control\.md:4: .*no exported member/)])
})

describe("the examples marked to run", () => {
  const runnable = blocks.filter((block) => block.run)
  let server: Running
  beforeAll(async () => void (server = await startEverything()))
  afterAll(() => server.stop())

  it("include the README's", () => {
    expect(runnable.map((block) => block.page)).toContain("README.md")
  })

  it.for(runnable)("$page:$line exits with success", async (block) => {
    const code = transpile(block).replaceAll(exampleUrl, server.url)
    const cwd = new URL("..", import.meta.url)
    await expect(run(process.execPath, ["--input-type=module", "--eval", code], { cwd })).resolves.toBeTypeOf("string")
  })
})
