import { describe, expect, it } from "vitest"
import { blocksOf, effectMajorOf } from "../../src/docs/blocks.js"
import { compile } from "../../src/docs/compile.js"
import { recorded, releases } from "../../src/release/releases.js"

describe.for(releases())("the examples in the docs of %s", (commit) => {
  it.for([3, 4] as const)("still compile with Effect %i", { timeout: 180_000 }, (major) => {
    const all = blocksOf(`release/${commit}/examples.md`, recorded(commit, "examples.md"))
    const blocks = all.filter((block) => effectMajorOf(block) === major)
    const control = blocksOf("control.md", '```ts\nimport { gone } from "effect-mcp-client/promise"\n```\n')
    expect(blocks).not.toEqual([])
    expect(compile([...control, ...blocks], major)).toEqual([expect.stringMatching(/^control\.md:2: .*no exported/)])
  })
})
