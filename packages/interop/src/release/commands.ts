/** What a built `emcp` takes, as its help tells it. */
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { z } from "zod"
import { run } from "../run.js"

/** By command: its arguments as the usage line spells them, and each name of each flag, with `=` if it takes a value. */
export const Commands = z.record(z.string(), z.object({ arguments: z.array(z.string()), flags: z.array(z.string()) }))
export type Commands = z.infer<typeof Commands>

const Manifest = z.object({ bin: z.object({ emcp: z.string() }) })

export const emcp = (
  checkout: string,
  args: ReadonlyArray<string>,
  { cwd = checkout, env = {} }: { readonly cwd?: string; readonly env?: NodeJS.ProcessEnv } = {}
): Promise<string> => {
  const { bin } = Manifest.parse(JSON.parse(readFileSync(join(checkout, "package.json"), "utf8")))
  return run(process.execPath, [join(checkout, bin.emcp), ...args], { cwd, env: { ...env, NO_COLOR: "1" } })
}

export const commandsOf = async (checkout: string, names?: ReadonlyArray<string>): Promise<Commands> => {
  const listed = (await emcp(checkout, ["--help"])).matchAll(/^ {2}(?!emcp )([a-z][\w-]*) /gm)
  const described = Array.from(listed, ([, name = ""]) => name)
    .filter((name) => names?.includes(name) ?? true)
    .map(async (name) => {
      const help = await emcp(checkout, [name, "--help"])
      const usage = /^Usage: emcp .*/m.exec(help)?.[0].replace("[flags]", "") ?? ""
      const flags = [...help.matchAll(/^ +(-[\w-]+(?:, -[\w-]+)*)( <)?/gm)].flatMap(([, spellings = "", value]) =>
        spellings.split(", ").map((flag) => (value === undefined ? flag : `${flag}=`))
      )
      return [name, { arguments: usage.match(/<.*?>|\[.*?\]/g) ?? [], flags }] as const
    })
  return Object.fromEntries(await Promise.all(described))
}

const fewest = (args: ReadonlyArray<string>) => args.filter((arg) => arg.startsWith("<")).length
const most = (args: ReadonlyArray<string>) => (args.at(-1)?.includes("…") ? Infinity : args.length)

export const commandBreaks = (released: Commands, today: Commands): Array<string> =>
  Object.entries(released).flatMap(([name, was]) => {
    const now = today[name]
    if (now === undefined) return [`emcp ${name}: is gone`]
    const narrowed = fewest(now.arguments) > fewest(was.arguments) || most(now.arguments) < most(was.arguments)
    return [
      ...(narrowed ? [`emcp ${name}: took ${was.arguments.join(" ")}, takes ${now.arguments.join(" ")}`] : []),
      ...was.flags.filter((flag) => !now.flags.includes(flag)).map((flag) => `emcp ${name} ${flag}: is gone`)
    ]
  })
