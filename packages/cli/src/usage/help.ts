/** Help that fits a screen. `@effect/cli`'s own takes six lines for each flag, and ignores `NO_COLOR`. */
import { type Grammar, synopsis, type Term } from "./grammar.js"
import { type Line, styled } from "../terminal/output.js"
import { table } from "../show/table.js"

const section = (title: string, rows: ReadonlyArray<readonly [string, string]>): ReadonlyArray<Line> => [
  "",
  [styled("bold", title)],
  ...table(rows, "  ")
]

const row = ({ description, names, value }: Term) =>
  [names.join(", ") + (value === undefined ? "" : ` <${value}>`), description] as const

const examples = [
  "emcp servers",
  "emcp tools localhost:3001/mcp",
  'emcp call "stdio:npx -y @modelcontextprotocol/server-everything" get-sum a=2 b=3',
  "emcp doctor github --config .vscode/mcp.json"
]

export const overview = (grammars: ReadonlyArray<Grammar>): ReadonlyArray<Line> => [
  "Try, script or bridge an MCP server.",
  "",
  "Usage: emcp <command> <server> [flags]",
  'A server is a URL, "stdio:" and a command, or a name that emcp servers lists.',
  ...section(
    "Commands",
    grammars.map((grammar) => [synopsis(grammar), grammar.description])
  ),
  "",
  [styled("bold", "Examples")],
  ...examples.map((example) => `  ${example}`),
  "",
  "emcp <command> --help lists its flags. Also: --version, --completions <shell>."
]

export const helpFor = (grammar: Grammar): ReadonlyArray<Line> => [
  `${grammar.description}.`,
  "",
  `Usage: emcp ${synopsis(grammar)} [flags]`,
  ...section(
    "Arguments",
    grammar.args.map(({ description, name }) => [name.slice(1, -1), description])
  ).filter(() => grammar.args.length > 0),
  ...section("Flags", [
    ...grammar.flags.map(row),
    ["--log-level <level>", "debug, info, warning, error or none, for emcp's own log"]
  ])
]
