// Code splitting by declaration, for /web and /promise. Bundlers split by file, so all that OAuth or a group of servers
// uses of one of Effect's large files would be loaded at first with the rest of that file, and in dozens of chunks.
import { parse } from "acorn"
import { build, transform } from "esbuild"
import { analyze } from "eslint-scope"
import { mkdirSync, writeFileSync } from "node:fs"
import { basename, join, resolve } from "node:path"

/**
 * @typedef {import("esbuild").BuildOptions} Options
 * @typedef {{ source: string, file: string, exports: string[] }} Entry An entry point, or what an `import()` loads.
 * @typedef {{ code: string, isBare: boolean, uses: Set<string>, needs: Set<Statement>, file: string }} Statement
 */

/** @type {(options: Options, sources: string[]) => Promise<Entry[]>} */
const findEntries = async (options, sources) => {
  const { metafile } = await build({ ...options, entryPoints: sources, splitting: true, metafile: true, write: false })
  const found = Object.values(metafile.outputs).flatMap(({ entryPoint, exports }) =>
    entryPoint ? [{ source: resolve(entryPoint), exports }] : []
  )
  return found.map(({ exports, source }, index) => {
    const name = basename(source).replace(/\.\w+$/, "")
    return {
      source,
      exports,
      file: sources.some((one) => resolve(one) === source) ? `${name}.js` : `${name}-${index}.js`
    }
  })
}

/**
 * All the code in one scope. Export `x` of entry 3 is exported as `$3$x`.
 * @type {(options: Options, entries: Entry[]) => Promise<string>}
 */
const flatten = async (options, entries) => {
  const lines = entries.flatMap(({ exports, source }, index) =>
    exports.map((name) => `export { ${name} as $${index}$${name} } from ${JSON.stringify(source)}`)
  )
  /** @type {import("esbuild").Plugin} */
  const keepLazy = {
    name: "keep-lazy",
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, async ({ importer, kind, path, resolveDir }) => {
        if (kind !== "dynamic-import") return undefined
        const target = await bundler.resolve(path, { importer, resolveDir, kind: "import-statement" })
        const entry = entries.find(({ source }) => source === target.path)
        // One that is no entry is in code that nothing uses.
        return { path: entry ? `./${entry.file}` : path, external: true }
      })
    }
  }
  const stdin = { contents: lines.join("\n"), resolveDir: "." }
  const { outputFiles } = await build({
    ...options,
    stdin,
    plugins: [keepLazy, ...(options.plugins ?? [])],
    write: false
  })
  return outputFiles.map(({ text }) => text).join("")
}

/**
 * The top-level statements, each with those that it cannot do without, and the local name of each export.
 * @param {string} code
 */
const readStatements = (code) => {
  const program = parse(code, { ecmaVersion: "latest", sourceType: "module", ranges: true })
  const nodes = program.body.filter(({ type }) => type !== "ExportNamedDeclaration")
  /** @type {Statement[]} */
  const statements = nodes.map(({ end, start, type }) => ({
    code: code.slice(start, end),
    isBare: !type.endsWith("Declaration"),
    uses: new Set(),
    needs: new Set(),
    file: ""
  }))
  /** @param {{ range?: [number, number] | undefined }} node */
  const around = ({ range: [at] = [0, 0] }) => statements[nodes.findIndex(({ end }) => at < end)]
  /** @type {Map<string, Statement>} */
  const declaring = new Map()
  // @ts-expect-error Acorn's tree is ESTree, under types of its own.
  const scopes = analyze(program, { ecmaVersion: 2022, sourceType: "module" }).scopes
  for (const { identifiers, name, references } of scopes.find(({ type }) => type === "module")?.variables ?? []) {
    const home = identifiers[0] && around(identifiers[0])
    if (!home) continue
    declaring.set(name, home)
    for (const reference of references) {
      const user = around(reference.identifier)
      if (!user) continue
      user.uses.add(name)
      user.needs.add(home)
      // An import cannot be assigned to. And a statement that declares nothing completes what it names, as in
      // `X.prototype.y = z`, unless that is one of esbuild's helpers.
      if (reference.isWrite() || (user.isBare && !name.startsWith("__"))) home.needs.add(user)
    }
  }
  const specifiers = program.body.flatMap((node) => (node.type === "ExportNamedDeclaration" ? node.specifiers : []))
  /** @param {import("acorn").Identifier | import("acorn").Literal} node */
  const text = (node) => (node.type === "Identifier" ? node.name : String(node.value))
  return {
    statements,
    declaring,
    locals: new Map(specifiers.map(({ exported, local }) => [text(exported), text(local)]))
  }
}

/**
 * Writes an ES module to `outdir` for each of `sources`. The first is the one that every program loads.
 * @type {(options: Options, sources: [string, ...string[]], outdir: string, style: import("esbuild").TransformOptions) => Promise<void>}
 */
export const buildSplit = async (options, sources, outdir, style) => {
  const entries = await findEntries({ ...options, outdir }, sources)
  const { declaring, locals, statements } = readStatements(await flatten(options, entries))
  const reaches = entries.map(({ exports }, index) => {
    const reached = new Set(exports.map((name) => declaring.get(locals.get(`$${index}$${name}`) ?? "")))
    for (const statement of reached) statement?.needs.forEach((needed) => reached.add(needed))
    return reached
  })
  // Statements that the same entries reach share a file, in their old order. So no two files import each other.
  const first = reaches[entries.findIndex(({ source }) => source === resolve(sources[0]))]
  for (const statement of statements) {
    const users = reaches.flatMap((reached, index) => (reached.has(statement) ? [index] : []))
    if (users.length > 0) statement.file = first?.has(statement) ? "core.js" : `part-${users.join("-")}.js`
  }
  const stray = statements.find(({ isBare, uses }) => isBare && uses.size === 0)
  if (stray) throw new Error(`This is run for its effect alone, so it belongs to no file: ${stray.code}`)
  const kept = statements.filter(({ file }) => file !== "")

  /** @type {Map<string, string>} The short names under which files export to each other. */
  const shared = new Map()
  /** @type {(names: Iterable<string>, file: string) => string[]} */
  const importsOf = (names, file) =>
    [...new Set(names)].flatMap((name) => {
      const from = declaring.get(name)?.file
      if (from === file) return []
      if (!shared.has(name)) shared.set(name, `_${shared.size.toString(36)}`)
      return [`import { ${shared.get(name)} as ${name} } from "./${from}"`]
    })
  const files = new Map()
  for (const file of new Set(kept.map(({ file }) => file))) {
    const own = kept.filter((statement) => statement.file === file)
    files.set(file, [
      ...importsOf(
        own.flatMap(({ uses }) => [...uses]),
        file
      ),
      ...own.map(({ code }) => code)
    ])
  }
  entries.forEach(({ exports, file }, index) => {
    const names = exports.map((name) => locals.get(`$${index}$${name}`) ?? "")
    files.set(file, [...importsOf(names, file), ...exports.map((name, at) => `export { ${names[at]} as ${name} }`)])
  })
  for (const [name, short] of shared) files.get(declaring.get(name)?.file).push(`export { ${name} as ${short} }`)

  mkdirSync(outdir, { recursive: true })
  for (const [file, lines] of files) {
    const { code } = await transform(lines.join("\n"), { format: "esm", ...style })
    writeFileSync(join(outdir, file), code)
  }
}
