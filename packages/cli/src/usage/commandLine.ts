/**
 * Puts a command line in the one order that `@effect/cli` reads without surprises. Left to itself it takes a mistyped
 * flag for an argument, lets a switch swallow an argument such as `1`, and knows no flag before the subcommand.
 */
import * as Either from "effect/Either"
import { parseArgs } from "node:util"
import { type Failure, usage } from "../failures/failure.js"
import { type Grammar, synopsis, type Term } from "./grammar.js"
import { didYouMean } from "./near.js"

export type Request =
  | { readonly _tag: "Help"; readonly topic: Grammar | undefined }
  | { readonly _tag: "Version" }
  | { readonly _tag: "Run"; readonly words: ReadonlyArray<string> }

const builtIn = (names: ReadonlyArray<string>, value?: string): Term => ({
  names,
  name: names.at(-1) ?? "",
  value,
  occurs: "optional",
  description: ""
})

const builtIns = [
  builtIn(["-h", "--help"]),
  builtIn(["-V", "--version"]),
  builtIn(["--log-level"], "level"),
  builtIn(["--completions"], "shell")
]

const logLevels = ["debug", "info", "warning", "error", "none"]

interface Given {
  readonly typed: string
  readonly name: string
  readonly value: string | undefined
}

const tokenizeFor = (argv: ReadonlyArray<string>, grammars: ReadonlyArray<Grammar>) => {
  const flags = [...builtIns, ...grammars.flatMap((grammar) => grammar.flags)]
  const optionOf = ({ name, names: [first = ""], value }: Term) =>
    [
      name.slice(2),
      { type: value === undefined ? "boolean" : "string", ...(first !== name && { short: first.slice(1) }) }
    ] as const
  const options = Object.fromEntries(flags.map(optionOf))
  const { positionals, tokens } = parseArgs({ args: [...argv], options, strict: false, tokens: true })
  const given = tokens.flatMap((token): ReadonlyArray<Given> =>
    token.kind === "option" ? [{ typed: token.rawName, name: `--${token.name}`, value: token.value }] : []
  )
  return { positionals, given }
}

/** A flag may take a value in one command and none in another, so the line is read as each command in it would. */
const tokenize = (argv: ReadonlyArray<string>, grammars: ReadonlyArray<Grammar>) => {
  for (const grammar of argv.flatMap((word) => grammars.filter(({ name }) => name === word))) {
    const tokens = tokenizeFor(argv, [grammar])
    if (tokens.positionals[0] === grammar.name) return tokens
  }
  return tokenizeFor(argv, grammars)
}

/** It never repeats a value, which may be a secret. */
const problemWith = ({ name, typed, value }: Given, grammar: Grammar): string | undefined => {
  const flags = [...grammar.flags, ...builtIns]
  const names = flags.map((flag) => flag.name)
  const flag = flags.find((known) => known.name === name)
  if (flag === undefined) {
    const pairs = grammar.args.some((arg) => arg.name.includes("=")) ? "Arguments are written key=value. " : ""
    const otherwise = `${pairs}See emcp ${grammar.name} --help.`
    return `emcp ${grammar.name} has no flag ${typed}. ${didYouMean(typed, names, otherwise)}`
  }
  if (name === "--log-level" && !logLevels.includes(value ?? ""))
    return `${name} must be one of ${logLevels.join(", ")}.`
  if (flag.value === undefined) return value === undefined ? undefined : `${typed} takes no value.`
  return value === undefined || names.includes(value) ? `${typed} needs a value: ${name} <${flag.value}>.` : undefined
}

/** Without quotes, the words of a server's own command are taken for ours. */
const quotingHint = (server = ""): string =>
  /^stdio:\S*$/i.test(server) ? '\nPut quotes around a whole command, as in "stdio:npx -y some-server".' : ""

/** The last use of a flag wins, unless it is one that may be repeated. */
const spell = (flag: Term, given: ReadonlyArray<Given>): ReadonlyArray<string> =>
  given
    .filter(({ name }) => name === flag.name)
    .slice(flag.occurs === "repeated" ? 0 : -1)
    .flatMap(({ name, value }) => (value === undefined ? [name] : [name, value]))

export const read = (
  argv: ReadonlyArray<string>,
  grammars: ReadonlyArray<Grammar>
): Either.Either<Request, Failure> => {
  const { given, positionals } = tokenize(argv, grammars)
  const has = (flag: string) => given.some(({ name }) => name === flag)
  const [name, ...args] = positionals[0] === "help" ? positionals.slice(1) : positionals
  const grammar = grammars.find((one) => one.name === name)
  if (has("--version")) return Either.right({ _tag: "Version" })
  if (name === undefined) {
    return Either.right(has("--completions") ? { _tag: "Run", words: argv } : { _tag: "Help", topic: undefined })
  }
  if (grammar === undefined) {
    const names = grammars.map((one) => one.name)
    return Either.left(
      /^[\w-]*$/.test(name)
        ? usage(`There is no command "${name}". ${didYouMean(name, names, `There are ${names.join(", ")}.`)}`)
        : usage("A command comes before the server, as in emcp tools <server>. See emcp --help.")
    )
  }
  if (has("--help") || positionals[0] === "help") return Either.right({ _tag: "Help", topic: grammar })

  const missing = grammar.args.filter(({ occurs }) => occurs === "once")[args.length]
  const surplus = args.length > grammar.args.length && grammar.args.at(-1)?.occurs !== "repeated"
  const wrongFlag = given.map((flag) => problemWith(flag, grammar)).find(Boolean)
  const problem =
    wrongFlag ??
    (missing && `${missing.name} is missing. Usage: emcp ${synopsis(grammar)}`) ??
    (surplus && `There are too many arguments; quote a value that has spaces. Usage: emcp ${synopsis(grammar)}`)
  if (problem) return Either.left(usage(wrongFlag || surplus ? problem + quotingHint(args[0]) : problem))
  const words = [
    ...builtIns.flatMap((flag) => spell(flag, given)),
    grammar.name,
    ...grammar.flags.flatMap((flag) => spell(flag, given)),
    "--",
    ...args
  ]
  return Either.right({ _tag: "Run", words })
}

/** Also of a line that cannot be read. The bridge has no such flag: its output is for JSON-RPC alone. */
export const wantsJson = (argv: ReadonlyArray<string>, grammars: ReadonlyArray<Grammar>): boolean => {
  const { given, positionals } = tokenize(argv, grammars)
  const isJson = ({ name }: Given | Term) => name === "--json"
  return given.some(isJson) && (grammars.find(({ name }) => name === positionals[0])?.flags.some(isJson) ?? true)
}
