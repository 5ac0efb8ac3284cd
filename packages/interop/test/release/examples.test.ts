import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { blocksOf, effectMajorOf, needsFramework } from "../../src/docs/blocks.js"
import { compile } from "../../src/docs/compile.js"
import { runBlock } from "../../src/docs/runBlock.js"
import { recorded, releases } from "../../src/release/releases.js"
import { type Running, startEverything } from "../../src/servers/index.js"

// `npm run test:frameworks` compiles those that need a framework.
const blocks = releases()
  .flatMap((commit) => blocksOf(`release/${commit}/examples.md`, recorded(commit, "examples.md")))
  .filter((block) => !needsFramework(block))

it.for([3, 4] as const)("the released examples still compile with Effect %i", { timeout: 180_000 }, (major) => {
  const own = blocks.filter((block) => effectMajorOf(block) === major)
  const control = blocksOf("control.md", '```ts\nimport { gone } from "effect-mcp-client/promise"\n```\n')
  expect(own).not.toEqual([])
  expect(compile([...control, ...own], major)).toEqual([expect.stringMatching(/^control\.md:2: .*no exported/)])
})

describe("a released example that is marked to run", () => {
  let server: Running
  beforeAll(async () => void (server = await startEverything()))
  afterAll(() => server.stop())

  it.for(blocks.filter((block) => block.run))("$page:$line still exits with success", async (block) => {
    await expect(runBlock(block, server.url)).resolves.toBeTypeOf("string")
  })
})
