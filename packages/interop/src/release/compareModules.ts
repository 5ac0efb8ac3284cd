/** Holds today's entry points to a report of released ones, export by export. */
import ts from "typescript"
import { comparison, type Flow } from "./compareTypes.js"

/** Services that only the library makes, and that may therefore gain members. A user may implement any other. */
const madeByTheLibrary = new Set(["HttpTransport", "McpClient", "OAuth", "Session", "TestServer"])

interface Export {
  readonly path: string
  readonly was: ts.Symbol
  readonly now: ts.Symbol | undefined
  /** A value that can be imported only as a type, or not at all. */
  readonly valueLost: boolean
}

const isType = (symbol: ts.Symbol) => (symbol.flags & ts.SymbolFlags.Type) !== 0
const isValue = (symbol: ts.Symbol) => (symbol.flags & ts.SymbolFlags.Value) !== 0
const isModule = (symbol: ts.Symbol) => (symbol.flags & ts.SymbolFlags.Module) !== 0

/** Each break between the ambient modules `<label>:effect-mcp-client…` and the modules that `today` gives for them. */
export const breaksOf = (
  checker: ts.TypeChecker,
  label: string,
  today: (entryPoint: string) => ts.Symbol | undefined
): Array<string> => {
  const resolve = (symbol: ts.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
  const givesValue = (module: ts.Symbol, name: string) =>
    checker.getTypeOfSymbol(module).getProperty(name) !== undefined

  const exportsOf = (path: string, was: ts.Symbol, now: ts.Symbol | undefined): Array<Export> => {
    if (now === undefined) return [{ path, was, now, valueLost: false }]
    const current = new Map(checker.getExportsOfModule(now).map((symbol) => [symbol.name, resolve(symbol)]))
    return checker.getExportsOfModule(was).flatMap((symbol) => {
      const valueLost = givesValue(was, symbol.name) && !givesValue(now, symbol.name)
      const one = { path: `${path} ${symbol.name}`, was: resolve(symbol), now: current.get(symbol.name), valueLost }
      return isModule(one.was) && one.now ? [one, ...exportsOf(one.path, one.was, one.now)] : [one]
    })
  }

  const exports = checker
    .getAmbientModules()
    .filter(({ name }) => name.startsWith(`"${label}:effect-mcp-client`))
    .flatMap((module) => {
      const entryPoint = module.name.slice(label.length + 2, -1)
      return exportsOf(entryPoint, module, today(entryPoint))
    })
  if (exports.length === 0) throw new Error(`The report ${label} has no exports`)

  const declared = (symbol: ts.Symbol) => checker.getDeclaredTypeOfSymbol(symbol)
  /** An interface with a Tag of the same name. */
  const isService = (symbol: ts.Symbol) =>
    isType(symbol) &&
    isValue(symbol) &&
    ["Tag", "Service"].includes(checker.getTypeOfSymbol(symbol).getSymbol()?.name ?? "")
  const services = exports.flatMap(({ now, was }) =>
    now && isService(was) ? [[declared(was), declared(now)] as const] : []
  )
  const { members, types } = comparison(checker, new Map(services))

  const typeBreak = (was: ts.Symbol, now: ts.Symbol) => {
    if (!isType(now)) return ": is no longer a type"
    const check = (flow: Flow) => (isService(was) ? members : types)(declared(was), declared(now), flow)
    if (isService(was)) return check("out") ?? (madeByTheLibrary.has(was.name) ? undefined : check("in"))
    // Its name does not say which way a type flows. The values that use it do, and are checked for that.
    return check("out") && check("in")
  }

  const breakOf = ({ now, valueLost, was }: Export) => {
    if (now === undefined) return ": is gone"
    if (valueLost) return ": is no longer a value"
    if (isModule(was)) return undefined
    return (
      (isType(was) ? typeBreak(was, now) : undefined) ??
      (isValue(was) ? types(checker.getTypeOfSymbol(was), checker.getTypeOfSymbol(now), "out") : undefined)
    )
  }

  return exports.flatMap((one) => {
    const found = breakOf(one)
    return found === undefined ? [] : [one.path + found]
  })
}
