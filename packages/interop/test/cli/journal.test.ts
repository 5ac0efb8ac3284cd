// `emcp journal`, on folders that real clients have written.
import { connect } from "effect-mcp-client/promise"
import { chownSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it, vi } from "vitest"
import { startLedger } from "../../src/journal/ledger.js"
import { sandbox } from "./emcp.js"

const paid = { content: [{ type: "text", text: "Paid by transfer" }] }

const setUp = async (test) => {
  const { folder, run } = sandbox(test)
  const [ledger, journal] = [await startLedger(), join(folder, "calls")]
  test.onTestFinished(() => ledger.stop())
  /** Gives a call that is running, and the function that leaves it unknown. */
  const begin = async (key, account?) => {
    const client = await connect(ledger.urlOf("stateless"), { journal, account })
    const runs = ledger.runs.get(key) ?? 0
    const call = client.callTool("pay", { invoice: key, millis: 50_000 }, { key }).catch((error) => error)
    const leave = () => client.close().then(() => call)
    test.onTestFinished(async () => void (await leave()))
    await Promise.race([call, vi.waitFor(() => expect(ledger.runs.get(key)).toBe(runs + 1), 20_000).catch(() => {})])
    return { call, leave }
  }
  return {
    begin,
    folder,
    journal,
    ledger,
    run,
    abandon: async (key, account?) => (await begin(key, account)).leave(),
    emcp: (...args) => run("journal", "calls", ...args),
    entries: () => readdirSync(journal).flatMap((name) => (/^call-.*json$/.test(name) ? [join(journal, name)] : []))
  }
}

const refusal = (text) => ({ code: 2, stderr: expect.stringContaining(text) })

it("lists unknown calls, and settles them for the next client", async (test) => {
  const { abandon, begin, emcp, entries, ledger } = await setUp(test)
  await abandon("a")
  await abandon("b\x1b[2J\nc")
  expect(JSON.parse((await emcp("--json")).stdout)).toEqual(
    ["a", "b\x1b[2J\nc"].map((key) => ({
      key,
      tool: "pay",
      startedAt: expect.any(Number),
      resumable: false,
      owner: expect.stringMatching(/^[\da-f]{12}$/)
    }))
  )
  expect((await emcp()).stdout).toMatch(/Z {2}owner \w+ {2}a {2}pay\n.* "b\\u001b\[2J\\nc" {2}pay\n\n2 unknown calls/)

  const settled = await emcp("a", "--result", JSON.stringify(paid), "--retention", "90d", "--json")
  expect(JSON.parse(settled.stdout)).toMatchObject({ key: "a", settled: "result" })
  expect(await emcp("b\x1b[2J\nc", "--not-run")).toMatchObject({ code: 0 })
  expect((await emcp()).stdout).toBe("The journal has no unknown calls.\n")
  const [{ until }] = entries().map((file) => JSON.parse(readFileSync(file, "utf8")))
  expect(Math.round((until - Date.now()) / 86_400_000)).toBe(90)

  expect(await (await begin("a")).call).toEqual(paid)
  await abandon("b\x1b[2J\nc")
  expect([...ledger.runs.values()]).toEqual([1, 2])
  expect(await emcp("a", "--not-run")).toMatchObject(refusal("has finished"))
})

it("neither lists nor settles a call that is running", async (test) => {
  const { begin, emcp } = await setUp(test)
  await begin("a")
  expect((await emcp("--json")).stdout).toBe("[]\n")
  expect(await emcp("a", "--not-run")).toMatchObject(refusal("is still running"))
})

it("settles a key that two accounts have only for the one that is named", async (test) => {
  const { abandon, begin, emcp } = await setUp(test)
  await abandon("a", "ann")
  await abandon("a", "bob")
  const [ann, bob] = JSON.parse((await emcp("--json")).stdout)
  expect(await emcp("a", "--not-run")).toMatchObject(refusal(`--owner ${bob.owner}  pay, open`))
  expect(await emcp("a", "--result", JSON.stringify(paid), "--owner", ann.owner)).toMatchObject({ code: 0 })
  expect(await emcp("a", "--not-run")).toMatchObject(refusal(`--owner ${ann.owner}  pay, finished`))
  expect(JSON.parse((await emcp("--json", "--owner", bob.owner)).stdout)).toEqual([bob])
  expect(await (await begin("a", "ann")).call).toEqual(paid)
  expect(await (await begin("a", "bob")).call).toMatchObject({ delivery: "unknown" })
})

it("lists without an index and writes none, and settles a damaged entry", async (test) => {
  const { abandon, begin, emcp, entries, journal } = await setUp(test)
  await abandon("a")
  for (const name of ["open", "index.json"]) rmSync(join(journal, name), { recursive: true, force: true })
  const before = readdirSync(journal)
  expect(JSON.parse((await emcp("--json")).stdout)).toMatchObject([{ key: "a" }])
  expect(readdirSync(journal)).toEqual(before)
  writeFileSync(entries()[0], "{")
  expect((await emcp()).stderr).toContain("cannot be read")
  expect(await emcp("a", "--result", JSON.stringify(paid))).toMatchObject({ code: 0 })
  expect(await (await begin("a")).call).toEqual(paid)
})

it("says what is wrong with the folder, the key or the flags", async (test) => {
  const { emcp, folder, journal, run } = await setUp(test)
  const missing = await emcp("--json")
  expect(missing).toMatchObject(refusal("Cannot open the folder calls"))
  expect([JSON.parse(missing.stdout).error.kind, existsSync(journal)]).toEqual(["usage", false])
  mkdirSync(journal)
  expect(await run("journal", folder)).toMatchObject(refusal("is not a journal"))
  for (const [text, ...args] of [
    ['no call with the key "a"', "a", "--not-run"],
    ["either --not-run or --result", "a"],
    ["Give the key", "--not-run"],
    ["must be a tool's result", "a", "--result", '{"content":1}'],
    ["--owner must be", "--owner", "ann"]
  ])
    expect(await emcp(...args)).toMatchObject(refusal(text))
})

it.runIf(process.getuid?.() === 0)("settles nothing in another user's folder", async (test) => {
  const { abandon, emcp, journal } = await setUp(test)
  await abandon("a")
  chownSync(journal, 65534, 65534)
  expect(await emcp("a", "--not-run")).toMatchObject(refusal("another user's"))
})
