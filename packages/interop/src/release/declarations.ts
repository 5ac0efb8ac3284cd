/** Writes the public declarations of a built checkout as a report, and reads reports back beside today's build. */
import { readFileSync } from "node:fs"
import { join, relative, resolve } from "node:path"
import ts from "typescript"
import { z } from "zod"

/** An entry point that checks the version of Effect leads to the script that lies beside its types. */
const Script = z.union([
  z.string(),
  z.object({ types: z.string() }).transform(({ types }) => types.replace(/\.d\.ts$/, ".js")),
  z.object({ default: z.string() }).transform((conditions) => conditions.default)
])

const Manifest = z.object({ name: z.string(), exports: z.record(z.string(), Script) })

/** The script behind each name that a user can import. */
export const entryPointsOf = (checkout: string): Map<string, string> => {
  const { exports, name } = Manifest.parse(JSON.parse(readFileSync(join(checkout, "package.json"), "utf8")))
  const scripts = Object.entries(exports).filter(([, file]) => file.endsWith(".js"))
  return new Map(scripts.map(([path, file]) => [name + path.slice(1), resolve(checkout, file)]))
}

export const declarationsOf = (script: string): string => script.replace(/\.js$/, ".d.ts")

const options: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.NodeNext,
  types: ["node"],
  strict: true,
  exactOptionalPropertyTypes: true,
  noEmit: true
}

/** A program over files on disk and `texts`. In a file or folder named `v4`, `effect` is Effect 4. */
export const programOf = (files: Iterable<string>, texts: ReadonlyMap<string, string> = new Map()): ts.Program => {
  const host = ts.createCompilerHost(options)
  const cache = ts.createModuleResolutionCache(host.getCurrentDirectory(), host.getCanonicalFileName, options)
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone
  host.readFile = (name) => texts.get(resolve(name)) ?? ts.sys.readFile(name)
  host.resolveModuleNameLiterals = (names, from) =>
    names.map(({ text }) => {
      const name = /\/dist\/v4\/|\/v4\.d\.ts$/.test(from) ? text.replace(/^effect(?=\/|$)/, "effect4") : text
      return ts.resolveModuleName(name, from, options, ts.sys, cache, undefined, ts.ModuleKind.ESNext)
    })
  return ts.createProgram([...files, ...texts.keys()], options, host)
}

export const moduleOf = (program: ts.Program, file: string): ts.Symbol | undefined => {
  const source = program.getSourceFile(file)
  return source && program.getTypeChecker().getSymbolAtLocation(source)
}

/** Every statement, and every name in an import or export list, that the entry points lead to. */
const reachable = (program: ts.Program, entries: Iterable<string>, isOurs: (file: string) => boolean): Set<ts.Node> => {
  const checker = program.getTypeChecker()
  const kept = new Set<ts.Node>()
  const followed = new Set<ts.Symbol>()
  const follow = (symbol: ts.Symbol | undefined): void => {
    if (symbol === undefined || followed.has(symbol)) return
    followed.add(symbol)
    for (const node of symbol.declarations ?? []) {
      const statement = ts.findAncestor(node, ({ parent }) => parent !== undefined && ts.isSourceFile(parent))
      if (statement === undefined || !isOurs(node.getSourceFile().fileName)) continue
      if (statement.flags & ts.NodeFlags.GlobalAugmentation) continue
      kept.add(node).add(statement)
      if (symbol.flags & ts.SymbolFlags.Alias) follow(checker.getImmediateAliasedSymbol(symbol))
      else visit(statement)
      if (ts.isNamespaceExport(node)) followExports(checker.getAliasedSymbol(symbol))
    }
  }
  const visit = (node: ts.Node): void =>
    ts.isIdentifier(node) ? follow(checker.getSymbolAtLocation(node)) : ts.forEachChild(node, visit)
  const followExports = (module: ts.Symbol | undefined): void => {
    if (module === undefined) throw new Error("An entry point has no declarations. Build the checkout in full.")
    checker.getExportsOfModule(module).forEach(follow)
    module.exports?.get(ts.InternalSymbolName.ExportStar)?.declarations?.forEach((star) => kept.add(star))
  }
  for (const entry of entries) followExports(moduleOf(program, entry))
  return kept
}

/**
 * The report's files, one for each folder of `dist`. An entry point becomes the ambient module `<label>:<its name>`.
 * A file that only lends types to entry points becomes `<label>:<its path>`, a name that nothing is held to.
 */
export const reportOf = (checkout: string, label: string): Map<string, string> => {
  const names = new Map([...entryPointsOf(checkout)].map(([name, script]) => [declarationsOf(script), name]))
  const program = programOf(names.keys())
  const checker = program.getTypeChecker()
  const pathOf = (file: string) => relative(join(checkout, "dist"), file).replaceAll("\\", "/")
  const isOurs = (file: string) => !pathOf(file).startsWith("..")
  const nameOf = (file: string) => `${label}:${names.get(resolve(file)) ?? pathOf(file).replace(/\.d\.ts$/, "")}`
  const kept = reachable(program, names.keys(), isOurs)

  const prune: ts.TransformerFactory<ts.Node> = (context) => {
    const visit = (node: ts.Node): ts.Node | undefined => {
      if (node.kind === ts.SyntaxKind.DeclareKeyword) return undefined
      if ((ts.isImportSpecifier(node) || ts.isExportSpecifier(node)) && !kept.has(node)) return undefined
      if (!ts.isStringLiteral(node)) return ts.visitEachChild(node, visit, context)
      const file = checker.getSymbolAtLocation(node)?.declarations?.find(ts.isSourceFile)?.fileName
      return ts.factory.createStringLiteral(file !== undefined && isOurs(file) ? nameOf(file) : node.text)
    }
    return (node) => ts.visitEachChild(node, visit, context)
  }

  const printer = ts.createPrinter({ removeComments: true })
  const report = new Map<string, string>()
  for (const source of program.getSourceFiles().toSorted((a, b) => (a.fileName < b.fileName ? -1 : 1))) {
    const statements = source.statements.filter((statement) => kept.has(statement))
    if (statements.length === 0) continue
    const { transformed } = ts.transform<ts.Node>(statements, [prune])
    const body = transformed.map((node) => printer.printNode(ts.EmitHint.Unspecified, node, source)).join("\n")
    const file = `${pathOf(source.fileName).split("/")[0]}.d.ts`
    // Without `export {}`, an ambient module exports all that it declares.
    report.set(
      file,
      `${report.get(file) ?? ""}declare module "${nameOf(source.fileName)}" {\n${body}\nexport {}\n}\n\n`
    )
  }
  return report
}
