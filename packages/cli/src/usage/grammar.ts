/** What a subcommand takes, read from its definition. */
import * as CliConfig from "@effect/cli/CliConfig"
import * as Command from "@effect/cli/CommandDescriptor"
import type { HelpDoc } from "@effect/cli/HelpDoc"
import type { Span } from "@effect/cli/HelpDoc/Span"
import type { Usage } from "@effect/cli/Usage"
import * as Option from "effect/Option"

/** A flag, or an argument such as `<server>`. */
export interface Term {
  /** The long name is the last. */
  readonly names: ReadonlyArray<string>
  readonly name: string
  /** What a flag's value is called, if it takes one. */
  readonly value: string | undefined
  readonly occurs: "once" | "optional" | "repeated"
  readonly description: string
}

export interface Grammar {
  readonly name: string
  readonly description: string
  readonly args: ReadonlyArray<Term>
  readonly flags: ReadonlyArray<Term>
}

const textOf = (span: Span): string => {
  if (span._tag === "Sequence") return textOf(span.left) + textOf(span.right)
  return typeof span.value === "string" ? span.value : textOf(span.value)
}

const blocksOf = (doc: HelpDoc): ReadonlyArray<HelpDoc> =>
  doc._tag === "Sequence" ? [...blocksOf(doc.left), ...blocksOf(doc.right)] : [doc]

const paragraphsOf = (doc: HelpDoc): ReadonlyArray<string> =>
  blocksOf(doc).flatMap((block) => (block._tag === "Paragraph" ? [textOf(block.value)] : []))

const termsOf = (usage: Usage, occurs: Term["occurs"] = "once"): ReadonlyArray<Omit<Term, "description">> => {
  switch (usage._tag) {
    case "Named": {
      const { acceptedValues, names } = usage
      return [{ names, name: names.at(-1) ?? "", value: Option.getOrUndefined(acceptedValues), occurs }]
    }
    case "Optional":
      return termsOf(usage.usage, occurs === "repeated" ? occurs : "optional")
    case "Repeated":
      return termsOf(usage.usage, "repeated")
    case "Alternation":
    case "Concat":
      return [...termsOf(usage.left, occurs), ...termsOf(usage.right, occurs)]
    default:
      return []
  }
}

/** Every run reads the terms of a command, but only help needs the descriptions, which cost far more. */
export const grammarOf = (command: Command.Command<unknown>): Grammar => {
  let help: HelpDoc | undefined
  const helpOf = () => (help ??= Command.getHelp(command, CliConfig.defaultConfig))
  const describe = (name: string) => {
    const definitions = blocksOf(helpOf()).flatMap((block) =>
      block._tag === "DescriptionList" ? block.definitions : []
    )
    const found = definitions.find(([term]) =>
      textOf(term)
        .split(/[\s,().]/)
        .includes(name)
    )
    // The first paragraph gives the type, and any after the second say whether it may be left out.
    return (found && paragraphsOf(found[1])[1]) ?? ""
  }
  let terms: ReadonlyArray<Term> | undefined
  const termsNow = () =>
    (terms ??= termsOf(Command.getUsage(command))
      .slice(1)
      .map((term) => ({
        ...term,
        get description() {
          return describe(term.name)
        }
      })))
  return {
    name: [...Command.getNames(command)].join(),
    get description() {
      return paragraphsOf(helpOf())[0] ?? ""
    },
    get args() {
      return termsNow().filter(({ name }) => !name.startsWith("-"))
    },
    get flags() {
      return termsNow().filter(({ name }) => name.startsWith("-"))
    }
  }
}

export const synopsis = ({ args, name }: Grammar): string => {
  const spell = ({ name, occurs }: Term) =>
    occurs === "once" ? name : `[${name.slice(1, -1)}${occurs === "repeated" ? "…" : ""}]`
  return [name, ...args.map(spell)].join(" ")
}
