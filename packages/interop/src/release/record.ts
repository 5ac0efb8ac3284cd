// Records what a release promises: `npm run release:record [a built checkout]`, by default this one.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join, resolve } from "node:path"
import { format, resolveConfig } from "prettier"
import { blocksOf } from "../docs/blocks.js"
import { run } from "../run.js"
import { commandsOf } from "./commands.js"
import { records, root } from "./releases.js"
import { writeSamples } from "./samples/index.js"

const checkout = resolve(process.argv[2] ?? root)
const git = async (...args: Array<string>) => (await run("git", args, { cwd: checkout })).trim()
if ((await git("--no-optional-locks", "status", "--porcelain")) !== "")
  throw new Error("A record stands for a commit, and the checkout differs from its commit.")
const commit = await git("rev-parse", "--short=7", "HEAD")
const folder = join(records, commit)
if (existsSync(folder)) throw new Error(`${commit} is recorded already, and a record never changes.`)

const write = async (file: string, text: string) => {
  const filepath = join(folder, file)
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }))
}

const pages = ["README.md", ...readdirSync(join(checkout, "docs"), { recursive: true }).map((name) => `docs/${name}`)]
const examples = pages
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) => blocksOf(page, readFileSync(join(checkout, page), "utf8")))
  .map(
    ({ code, line, page, run }) => `## ${page}:${line}\n\n${run ? "<!-- run -->\n\n" : ""}\`\`\`\`ts\n${code}\`\`\`\`\n`
  )

mkdirSync(folder)
try {
  await write("commands.json", JSON.stringify(await commandsOf(checkout)))
  await write("examples.md", [`# The examples of ${commit}\n`, ...examples].join("\n"))
  await writeSamples(checkout, folder)
} catch (error) {
  rmSync(folder, { recursive: true })
  throw error
}
