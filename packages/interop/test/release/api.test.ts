// Reads the declarations in dist, which `build --quick` does not renew.
import { readdirSync } from "node:fs"
import { join } from "node:path"
import ts from "typescript"
import { beforeAll, expect, it } from "vitest"
import { breaksOf } from "../../src/release/compareModules.js"
import { declarationsOf, entryPointsOf, moduleOf, programOf } from "../../src/release/declarations.js"
import { recorded, records, releases, root } from "../../src/release/releases.js"
import { additions, breaks } from "./changes.js"

const entryPoints = new Map([...entryPointsOf(root)].map(([name, script]) => [name, declarationsOf(script)]))
const filesOf = (version) => readdirSync(join(records, version, "api")).map((file) => join("api", file))
const reports = releases().flatMap((version) => filesOf(version).map((file) => join(records, version, file)))

// Each control is a copy of the first release's report, under a label of its own and with one change.
const controls = [...breaks, ...additions]
const labelOf = (control) => `control-${controls.indexOf(control)}`
const copies = controls.flatMap((control) =>
  filesOf("0.1.0").map((file) => {
    const text = recorded("0.1.0", file)
    const edits = join("api", `${control.in}.d.ts`) === file ? control.edits : []
    const edited = edits.reduce((text, [from, to]) => {
      if (!text.includes(from)) throw new Error(`${file} has no ${from}`)
      return text.replace(from, to)
    }, text)
    return [join(records, labelOf(control), file), edited.replaceAll(`"0.1.0:`, `"${labelOf(control)}:`)] as const
  })
)

let program: ts.Program
beforeAll(() => void (program = programOf([...reports, ...entryPoints.values()], new Map(copies))), 180_000)

const breaksIn = (control) => {
  const checker = program.getTypeChecker()
  const modules = new Map(checker.getAmbientModules().map((module) => [module.name, module]))
  return breaksOf(checker, "0.1.0", (name) => modules.get(`"${labelOf(control)}:${name}"`))
}

it("the reports compile, so that no type in them is silently `any`", () => {
  const faults = reports.flatMap((file) => program.getSemanticDiagnostics(program.getSourceFile(file)))
  expect(faults.map((fault) => ts.flattenDiagnosticMessageText(fault.messageText, "\n"))).toEqual([])
})

it.for(releases())("nothing that %s exports has gone or narrowed", (version) => {
  const today = (name) => (entryPoints.has(name) ? moduleOf(program, entryPoints.get(name)!) : undefined)
  expect(breaksOf(program.getTypeChecker(), version, today)).toEqual([])
})

it.for(breaks)("the check fails for $change", (control) => {
  expect(breaksIn(control)).toContainEqual(expect.stringContaining(control.says))
})

it.for(additions)("the check passes for $change", (control) => {
  expect(breaksIn(control)).toEqual([])
})
