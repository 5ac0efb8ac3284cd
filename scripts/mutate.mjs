// Mutation testing of the files that decide delivery, gaps and deadlines. Arguments choose files by part of their name.
// No mutant is ever written to disk. A Vite plugin serves it, and a small test file mocks the source with it.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { basename, join } from "node:path"
import { fileURLToPath } from "node:url"
import { normalizePath } from "vite"
import { BaseSequencer, createVitest } from "vitest/node"
import { endlessLoop, mutantsOf, withBoundedLoops } from "./mutants.mjs"

const deciding = [
  "protocol/Delivery.ts",
  "call/Call.ts",
  "connection/retry.ts",
  "connection/tools/ToolHints.ts",
  "listener/gaps.ts",
  "listener/Continuity.ts",
  "listener/Handover.ts",
  "listener/Hub.ts",
  "stream/Position.ts",
  "runtime/Feed.ts",
  "runtime/Deadline.ts",
  "runtime/Lifetime.ts",
  "runtime/Stall.ts"
]

/** Milliseconds for a test that waits for ever. */
const testTimeout = 5_000
/** Milliseconds for a mutant that spins. They are of CPU time, so that a busy machine kills no mutant. */
const spinTimeout = 3_000

/**
 * @typedef {{ file: string, mutant?: import("./mutants.mjs").Mutant }} Trial Without a mutant, the tests must pass.
 * @typedef {"passed" | "failed" | "hung"} Outcome
 */

const root = normalizePath(fileURLToPath(new URL("..", import.meta.url)))
/** @param {string} file */
const sourceOf = (file) => `${root}packages/client/src/internal/${file}`
/** @param {string} file */
const testsOf = (file) => `${root}packages/client/test/deciding/${basename(file, ".ts")}.test.ts`

/** @type {(trial: Trial, index: number) => string} */
const testFileFor = ({ file }, index) => `
  import { afterEach, beforeEach, vi } from "vitest"
  let failed = false
  beforeEach(({ skip }) => void (failed && skip()))
  afterEach(({ task }) => void (failed ||= task.result?.state === "fail"))
  vi.resetModules()
  vi.doMock(${JSON.stringify(sourceOf(file))}, () => import(${JSON.stringify(`${sourceOf(file)}?trial=${index}`)}))
  await import(${JSON.stringify(testsOf(file))})`

/** @type {import("node:worker_threads").Worker[]} */
const threads = []
process.on("worker", (thread) => threads.push(thread))

class InOrder extends BaseSequencer {
  /** @override @param {import("vitest/node").TestSpecification[]} files */
  async sort(files) {
    return files
  }
}

/**
 * Gives the outcomes in order. All share one run and one thread, since loading Effect takes longer than a trial. A
 * mutant that spins takes the thread with it, so its outcome is the last.
 * @type {(trials: Trial[]) => Promise<Outcome[]>}
 */
const run = async (trials) => {
  /** @type {Outcome[]} */
  const outcomes = []
  const cpu = () => process.cpuUsage().user / 1000
  let startedAt = Infinity
  /** @type {string[]} */
  const faults = []
  /** @type {import("vitest/node").Reporter} */
  const reporter = {
    onTestModuleEnd(module) {
      const trial = trials[outcomes.length]
      const tests = [...module.children.allTests()]
      const errors = tests.flatMap((test) => test.result().errors ?? [])
      // A mutant that cannot even be loaded has not been caught by any test.
      const unexpected = [...module.errors(), ...(trial?.mutant ? [] : errors)]
      for (const { message } of unexpected)
        faults.push(`${trial?.file}, ${trial?.mutant?.change ?? "as it is"}: ${message}`)
      const timedOut = errors.some(({ message }) => message.startsWith("Test timed out") || message === endlessLoop)
      outcomes.push(timedOut ? "hung" : errors.length > 0 ? "failed" : "passed")
      if (outcomes.length > 1 && !trial?.mutant) console.log(`Tried the mutants of ${trial?.file}`)
      startedAt = trials[outcomes.length]?.mutant ? cpu() : Infinity
    }
  }
  /** @type {import("vite").Plugin} */
  const plugin = {
    name: "mutants",
    enforce: "pre",
    load(id) {
      const trial = trials[Number(/\?trial=(\d+)$/.exec(id)?.[1])]
      return trial && withBoundedLoops(trial.mutant?.source ?? readFileSync(sourceOf(trial.file), "utf8"))
    }
  }
  mkdirSync(`${root}.cache`, { recursive: true })
  const folder = mkdtempSync(`${root}.cache/mutation-`)
  const vitest = await createVitest(
    "test",
    { root: folder, config: false, watch: false, reporters: [reporter] },
    {
      plugins: [plugin],
      resolve: {
        alias: [
          { find: "#internal", replacement: sourceOf("") },
          { find: "#client", replacement: `${root}packages/client/src` },
          { find: /^#compat\/(.*)$/, replacement: `${root}packages/compat/src/$1/3.ts` },
          { find: "#test/effect", replacement: `${root}packages/compat/test/effect/3.ts` }
        ]
      },
      test: {
        cache: false,
        pool: "threads",
        poolOptions: { threads: { isolate: false, minThreads: 1, maxThreads: 1 } },
        sequence: { sequencer: InOrder },
        testTimeout
      }
    }
  )
  let watchdog
  try {
    await vitest.init()
    const files = trials.map((trial, index) => {
      const path = normalizePath(join(folder, `${index}.test.js`))
      writeFileSync(path, testFileFor(trial, index))
      return vitest.getRootProject().createSpecification(path)
    })
    const spun = new Promise((resolve) => {
      watchdog = setInterval(() => cpu() - startedAt > spinTimeout && resolve("spun"), 100)
    })
    const end = await Promise.race([vitest.runTestSpecifications(files), spun])
    if (end !== "spun" && outcomes.length < trials.length)
      throw new Error("Vitest stopped early.", { cause: vitest.state.getUnhandledErrors() })
    if (faults.length > 0) throw new Error(faults.join("\n"))
    return end === "spun" ? [...outcomes, "hung"] : outcomes
  } finally {
    clearInterval(watchdog)
    // Vitest waits for its thread to wind up, which one that spins never does.
    await Promise.all([vitest.close(), ...threads.splice(0).map((thread) => thread.terminate())])
    rmSync(folder, { recursive: true })
  }
}

const parts = process.argv.slice(2)
const files = deciding.filter((file) => parts.length === 0 || parts.some((part) => file.includes(part)))
if (files.length === 0) throw new Error(`Choose among ${deciding.join(", ")}.`)

/** @type {Record<string, Record<string, string>>} The reason for each survivor, by its file and its code. */
const equivalent = JSON.parse(readFileSync(new URL("equivalentMutants.json", import.meta.url), "utf8"))
const problems = Object.keys(equivalent).flatMap((file) => (deciding.includes(file) ? [] : [`Not mutated: ${file}`]))

// The tests must pass as they are: first, and again after each file's mutants, which may have left something behind.
/** @type {Trial[]} */
let waiting = files.flatMap((file) => [
  ...mutantsOf(readFileSync(sourceOf(file), "utf8")).map((mutant) => ({ file, mutant })),
  { file }
])
/** @type {Array<Trial & { outcome: Outcome }>} */
const results = []
for (let next; (next = waiting[0]);) {
  const [, ...outcomes] = await run([{ file: next.file }, ...waiting])
  for (const [index, trial] of waiting.entries()) {
    const outcome = outcomes[index]
    if (outcome) results.push({ ...trial, outcome })
  }
  waiting = waiting.slice(outcomes.length)
}

/** @type {Record<string, Record<string, number>>} */
const table = {}
const total = { mutants: 0, killed: 0, "by hanging": 0, explained: 0, unexplained: 0 }
for (const file of files) {
  const counts = (table[file] = { mutants: 0, killed: 0, "by hanging": 0, explained: 0, unexplained: 0 })
  /** @param {keyof typeof total} column */
  const count = (column) => (counts[column]++, total[column]++)
  const listed = new Map(Object.entries(equivalent[file] ?? {}))
  for (const { mutant, outcome } of results.filter((result) => result.file === file)) {
    if (!mutant) continue
    const key = `${mutant.within}: ${mutant.change}`
    const place = `${file}:${mutant.line} ${JSON.stringify(key)}`
    count("mutants")
    if (outcome === "hung") {
      count("by hanging")
      console.log(`Hung: ${place}`)
    }
    if (outcome !== "passed") count("killed")
    else if (listed.get(key)) {
      count("explained")
      console.log(`Explained: ${place}`)
      listed.delete(key)
    } else {
      count("unexplained")
      problems.push(`Survived: ${place}`)
    }
  }
  for (const key of listed.keys()) problems.push(`Listed, but gone or killed: ${file} ${JSON.stringify(key)}`)
}
console.table({ ...table, total })
for (const problem of problems) console.error(problem)
process.exit(problems.length > 0 ? 1 : 0)
