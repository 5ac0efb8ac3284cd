// Records what a release promises: `npm run release:record [a built checkout]`, by default this one.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join, resolve } from "node:path"
import { format, resolveConfig } from "prettier"
import { z } from "zod"
import { blocksOf, needsFramework } from "../docs/blocks.js"
import { commandsOf } from "./commands.js"
import { reportOf } from "./declarations.js"
import { records, root } from "./releases.js"
import { writeStored } from "./stored.js"

const checkout = resolve(process.argv[2] ?? root)
const read = (file: string) => readFileSync(join(checkout, file), "utf8")
const { version } = z.object({ version: z.string() }).parse(JSON.parse(read("package.json")))
const folder = join(records, version)
if (existsSync(folder))
  throw new Error(`${version} is recorded already, and a record never changes. Raise the version.`)
mkdirSync(join(folder, "api"), { recursive: true })

const write = async (file: string, text: string) => {
  const filepath = join(folder, file)
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }))
}

const pages = ["README.md", ...readdirSync(join(checkout, "docs"), { recursive: true }).map((name) => `docs/${name}`)]
const examples = pages
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) => blocksOf(page, read(page)))
  .filter((block) => !needsFramework(block))
  .map(({ code, line, page }) => `## ${page}:${line}\n\n\`\`\`\`ts\n${code}\`\`\`\`\n`)

for (const [file, text] of reportOf(checkout, version)) await write(join("api", file), text)
await write("commands.json", JSON.stringify(await commandsOf(checkout)))
await write("examples.md", [`# The examples of ${version}\n`, ...examples].join("\n"))
await writeStored(checkout, folder)
