import { expect, it } from "vitest"
import { commandBreaks, Commands, commandsOf, emcp } from "../../src/release/commands.js"
import { recorded, releases, root } from "../../src/release/releases.js"

const releasedBy = (commit) => Commands.parse(JSON.parse(recorded(commit, "commands.json")))

it.for(releases())("no command, argument or flag of %s has gone", async (commit) => {
  const released = releasedBy(commit)
  expect(commandBreaks(released, await commandsOf(root, Object.keys(released)))).toEqual([])
})

it.for([
  ["--version", /\d+\.\d+\.\d+/],
  ["-V", /\d+\.\d+\.\d+/],
  ["call -h", /Usage: emcp call/],
  ["help call", /Usage: emcp call/],
  ["--completions bash", /COMPREPLY/]
] as const)("emcp %s, which no command's help lists, still works", async ([line, output]) => {
  expect(await emcp(root, line.split(" "))).toMatch(output)
})

it("the check fails for what goes, and passes for what is added", () => {
  const { call } = releasedBy("567b4cc")
  const after = (change) => commandBreaks({ call }, { call: { ...call, ...change }, other: call })
  expect(commandBreaks({ call }, {})).toEqual(["emcp call: is gone"])
  expect(after({ flags: call.flags.filter((flag) => flag !== "-H=") })).toEqual(["emcp call -H=: is gone"])
  expect(after({ flags: call.flags.map((flag) => flag.replace("--json", "--json=")) })).toHaveLength(1)
  expect(after({ arguments: ["<server>", "<tool>", "[key=value]"] })).toHaveLength(1)
  expect(after({ arguments: ["<server>", "<tool>", "<more>", "[key=value…]"] })).toHaveLength(1)
  expect(after({ arguments: ["<server>", "[tool]", "[key=value…]"], flags: ["--new", ...call.flags] })).toEqual([])
})
