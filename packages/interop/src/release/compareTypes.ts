/**
 * Whether a program written against a released type still compiles against today's. Assignability cannot tell: it lets
 * an optional member vanish and a method's parameter narrow, and it refuses a Tag whose service has gained a member.
 */
import ts from "typescript"

/** `out`: the library gives values of the type to the user. `in`: the user gives them to the library. */
export type Flow = "in" | "out"

/** The first break found, as the path to it and what happened there. */
export type Break = string | undefined

export interface Comparison {
  readonly types: (was: ts.Type, now: ts.Type, flow: Flow) => Break
  /** Looks inside a service, which `types` takes by its name alone. */
  readonly members: (was: ts.Type, now: ts.Type, flow: Flow) => Break
}

const reverse = (flow: Flow): Flow => (flow === "in" ? "out" : "in")
const at = (step: string, found: Break): Break => found && step + found

const first = <A>(items: ReadonlyArray<A>, check: (item: A, index: number) => Break): Break =>
  items.reduce<Break>((found, item, index) => found ?? check(item, index), undefined)

/** No break if one candidate fits. Otherwise the break that lies deepest, which is the likeliest to be meant. */
const best = <A>(candidates: ReadonlyArray<A>, check: (candidate: A) => Break, none: string): Break => {
  const depth = (found: string) => found.indexOf(":")
  let deepest = none
  for (const candidate of candidates) {
    const found = check(candidate)
    if (found === undefined) return undefined
    if (depth(found) > depth(deepest)) deepest = found
  }
  return deepest
}

const isObject = (type: ts.Type): type is ts.ObjectType => (type.flags & ts.TypeFlags.Object) !== 0
const isReference = (type: ts.Type): type is ts.TypeReference =>
  isObject(type) && (type.objectFlags & ts.ObjectFlags.Reference) !== 0
const hasMembers = (type: ts.Type): boolean => (type.isIntersection() ? type.types.some(isObject) : isObject(type))
const isOptional = (member: ts.Symbol) => (member.flags & ts.SymbolFlags.Optional) !== 0
const variantsOf = (type: ts.Type) => (type.isUnion() ? type.types : type.flags & ts.TypeFlags.Never ? [] : [type])

const hasModifier = (symbol: ts.Symbol | undefined, flag: ts.ModifierFlags) =>
  symbol?.declarations?.some((node) => ts.getCombinedModifierFlags(node) & flag) ?? false

/** An interface or class of Effect, Node or the language. Both sides share its declaration. */
const isForeign = (type: ts.Type): boolean => {
  const symbol = type.getSymbol()
  if (symbol === undefined || !(symbol.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class))) return false
  return symbol.declarations?.[0]?.getSourceFile().fileName.includes("/node_modules/") ?? false
}

const positionOf = (parameter: ts.Type): number | undefined => {
  const node = parameter.getSymbol()?.declarations?.find(ts.isTypeParameterDeclaration)
  return (
    node &&
    node.parent
      .getChildren()
      .flatMap((list) => list.getChildren())
      .filter(ts.isTypeParameterDeclaration)
      .indexOf(node)
  )
}

/** `services` leads from each released service to today's. */
export const comparison = (checker: ts.TypeChecker, services: ReadonlyMap<ts.Type, ts.Type>): Comparison => {
  const show = (type: ts.Type) => checker.typeToString(type)
  const changed = (was: ts.Type, now: ts.Type) => `: was ${show(was)}, is ${show(now)}`
  const known = { in: new Map<ts.Type, Map<ts.Type, Break>>(), out: new Map<ts.Type, Map<ts.Type, Break>>() }

  const types = (was: ts.Type, now: ts.Type, flow: Flow): Break => {
    if (was === now) return undefined
    const results = known[flow].get(was) ?? new Map<ts.Type, Break>()
    known[flow].set(was, results)
    // A type that contains itself is taken to fit while it is being compared.
    if (!results.has(now)) results.set(now, undefined).set(now, compare(was, now, flow))
    return results.get(now)
  }

  const compare = (was: ts.Type, now: ts.Type, flow: Flow): Break => {
    const [given, taken] = flow === "out" ? [now, was] : [was, now]
    if (taken.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return undefined
    if (now.flags & ts.TypeFlags.Any) return changed(was, now)
    if (was.isUnion() || now.isUnion()) return unions(was, now, flow)
    if (now.flags & ts.TypeFlags.TypeParameter) {
      if (was.flags & ts.TypeFlags.TypeParameter && positionOf(was) === positionOf(now)) return undefined
      // A released program names no new type parameter, and so gets its default.
      const standIn = now.getDefault() ?? now.getConstraint()
      return standIn === undefined || was.flags & ts.TypeFlags.TypeParameter
        ? changed(was, now)
        : types(was, standIn, flow)
    }
    if (given.flags & ts.TypeFlags.Never) return undefined
    if (services.has(was)) return services.get(was) === now ? undefined : changed(was, now)
    if (isReference(was) && isReference(now) && was.target === now.target) return typeArguments(was, now, flow)
    if (hasMembers(was) && hasMembers(now) && !isForeign(was)) return members(was, now, flow)
    // `a?: A` does not take the `undefined` that `a?: A | undefined` does.
    if (given === checker.getUndefinedType() && taken.flags & ts.TypeFlags.Undefined) return changed(was, now)
    // A conditional or indexed type that waits for a type argument can only be compared by its text.
    if (was.flags & ts.TypeFlags.Instantiable && show(was) === show(now)) return undefined
    return checker.isTypeAssignableTo(given, taken) ? undefined : changed(was, now)
  }

  /** What a program tells a variant by: its `_tag`, or its value if it is a string. */
  const labelOf = (variant: ts.Type): string | undefined => {
    const tag = variant.getProperty("_tag")
    const label = tag === undefined ? variant : checker.getTypeOfSymbol(tag)
    return label.isStringLiteral() ? label.value : undefined
  }

  const unions = (was: ts.Type, now: ts.Type, flow: Flow): Break => {
    const [old, current] = [variantsOf(was), variantsOf(now)]
    const like = (variant: ts.Type, others: ReadonlyArray<ts.Type>) =>
      others.filter((other) => [undefined, labelOf(variant)].includes(labelOf(other)))
    const gone = (variant: ts.Type) => `: ${show(variant)} is gone`
    if (flow === "in") return first(old, (a) => best(like(a, current), (b) => types(a, b, flow), gone(a)))
    return (
      first(current, (b) => best(like(b, old), (a) => types(a, b, flow), `: may now be ${show(b)}`)) ??
      // A `catchTag` or a `case` that names it would no longer compile.
      first(old, (a) => (labelOf(a) === undefined || current.map(labelOf).includes(labelOf(a)) ? undefined : gone(a)))
    )
  }

  const typeArguments = (was: ts.TypeReference, now: ts.TypeReference, flow: Flow): Break =>
    first(was.target.typeParameters ?? [], (parameter, index) => {
      const [a, b] = [checker.getTypeArguments(was)[index], checker.getTypeArguments(now)[index]]
      const symbol = parameter.getSymbol()
      const flows = !hasModifier(symbol, ts.ModifierFlags.In)
        ? [flow]
        : hasModifier(symbol, ts.ModifierFlags.Out)
          ? [flow, reverse(flow)]
          : [reverse(flow)]
      return at(
        `<${symbol?.name ?? index}>`,
        first(flows, (one) => a && b && types(a, b, one))
      )
    })

  const membersOf = (type: ts.Type) =>
    type.getProperties().filter((member) => !hasModifier(member, ts.ModifierFlags.NonPublicAccessibilityModifier))

  const member = (was: ts.Symbol, now: ts.Symbol | undefined, flow: Flow): Break => {
    if (now === undefined) return ": is gone"
    if (flow === "in" && isOptional(was) && !isOptional(now)) return ": is now required"
    if (flow === "out" && !isOptional(was) && isOptional(now)) return ": may now be missing"
    const inherited = was.valueDeclaration !== undefined && was.valueDeclaration === now.valueDeclaration
    return inherited ? undefined : types(checker.getTypeOfSymbol(was), checker.getTypeOfSymbol(now), flow)
  }

  const members = (was: ts.Type, now: ts.Type, flow: Flow): Break => {
    const [old, current] = [membersOf(was), membersOf(now)]
    const find = (all: ReadonlyArray<ts.Symbol>, one: ts.Symbol) => all.find((m) => m.escapedName === one.escapedName)
    const demanded = flow === "in" ? current.find((one) => !isOptional(one) && !find(old, one)) : undefined
    return (
      first(old, (one) => at(`.${one.name}`, member(one, find(current, one), flow))) ??
      (demanded && `.${demanded.name}: is new and required`) ??
      first(checker.getIndexInfosOfType(was), ({ keyType, type }) => {
        const index = checker.getIndexInfosOfType(now).find((info) => info.keyType === keyType)
        return at(`[${show(keyType)}]`, index === undefined ? ": is gone" : types(type, index.type, flow))
      }) ??
      first([ts.SignatureKind.Call, ts.SignatureKind.Construct], (kind) =>
        first(checker.getSignaturesOfType(was, kind), (a) =>
          best(checker.getSignaturesOfType(now, kind), (b) => signatures(a, b, flow), ": cannot be called")
        )
      )
    )
  }

  const isRequired = ({ valueDeclaration: node }: ts.Symbol) =>
    node !== undefined && ts.isParameter(node) && !node.questionToken && !node.dotDotDotToken

  const resultOf = (signature: ts.Signature) =>
    checker.getTypePredicateOfSignature(signature)?.type ?? signature.getReturnType()

  const signatures = (was: ts.Signature, now: ts.Signature, flow: Flow): Break => {
    const demanded = flow === "out" ? now.parameters.slice(was.parameters.length).find(isRequired) : undefined
    return (
      first(was.parameters, (a, index) => {
        const b = now.parameters[index]
        const found = b ? types(checker.getTypeOfSymbol(a), checker.getTypeOfSymbol(b), reverse(flow)) : ": is gone"
        return at(`(${a.name})`, found)
      }) ??
      (demanded && `(${demanded.name}): is new and required`) ??
      first(was.typeParameters ?? [], (a, index) => {
        const b = now.typeParameters?.[index]
        const boundOf = (parameter: ts.Type) => parameter.getConstraint() ?? checker.getUnknownType()
        return at(`<${show(a)}>`, b ? types(boundOf(a), boundOf(b), reverse(flow)) : ": is gone")
      }) ??
      (resultOf(was).flags & ts.TypeFlags.Void && flow === "out"
        ? undefined
        : at("()", types(resultOf(was), resultOf(now), flow)))
    )
  }

  return { types, members }
}
