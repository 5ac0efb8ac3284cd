// The small wrong changes that `npm run test:mutation` makes to a source file.
import ts from "typescript"

/**
 * @typedef {object} Mutant
 * @property {string} within The function or member that it is in.
 * @property {string} change The code and what it becomes. It is numbered if the same comes earlier in that function.
 * @property {number} line
 * @property {string} source The whole file, changed.
 */

/** @type {Record<string, string[]>} */
const operators = {
  "===": ["!=="],
  "!==": ["==="],
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
  "&&": ["||"],
  "||": ["&&"],
  "||=": ["&&=", "="],
  "??=": ["="]
}

/** A delivery, a stage, and whether to send again. Each word becomes every other of its kind. */
const vocabularies = [
  ["not-run", "unknown", "answered"],
  ["unsent", "out", "taken"],
  ["yes", "no", "if-hinted"]
]

/** @type {(node: ts.Node) => Array<{ code: string, shown?: string }>} */
const replacementsOf = (node) => {
  const { parent } = node
  const found = []
  if (ts.isBinaryExpression(node)) {
    const [left, operator, right] = [node.left.getText(), node.operatorToken.getText(), node.right.getText()]
    for (const other of operators[operator] ?? []) {
      const code = operator.endsWith("=") ? `${left} ${other} ${right}` : `((${left}) ${other} (${right}))`
      found.push({ code, shown: `${left} ${other} ${right}` })
    }
    if (operator === "&&" || operator === "||") found.push({ code: left })
    if (operator === "&&" || operator === "||" || operator === ",") found.push({ code: right })
  }
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken)
    found.push({ code: node.operand.getText() })
  if (node.kind === ts.SyntaxKind.TrueKeyword) found.push({ code: "false" })
  if (node.kind === ts.SyntaxKind.FalseKeyword) found.push({ code: "true" })
  if (
    (ts.isIfStatement(parent) && parent.expression === node) ||
    (ts.isConditionalExpression(parent) && parent.condition === node)
  )
    found.push({ code: "true" }, { code: "false" })
  if (ts.isStringLiteral(node))
    for (const word of vocabularies.find((words) => words.includes(node.text)) ?? [])
      if (word !== node.text) found.push({ code: `"${word}"` })
  if (ts.isExpressionStatement(node)) found.push({ code: "{}" })
  return found
}

/** @type {(node: ts.Node) => string} */
const nameAround = (node) => {
  const named = ts.findAncestor(
    node,
    (one) => ts.isClassElement(one) || (ts.isVariableDeclaration(one) && ts.isSourceFile(one.parent.parent.parent))
  )
  if (!named || !(ts.isClassElement(named) || ts.isVariableDeclaration(named))) return ""
  return named.name?.getText() ?? "constructor"
}

/** @param {string} text */
const parse = (text) => ts.createSourceFile("source.ts", text, ts.ScriptTarget.Latest, true)

/** @type {(text: string) => Mutant[]} */
export const mutantsOf = (text) => {
  const file = parse(text)
  /** @type {Mutant[]} */
  const mutants = []
  /** @type {Map<string, number>} */
  const counts = new Map()
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isTypeNode(node)) return
    for (const { code, shown = code } of replacementsOf(node)) {
      const within = nameAround(node)
      const change = `${node.getText()} → ${shown}`.replace(/\s+/g, " ")
      const count = (counts.get(within + change) ?? 0) + 1
      counts.set(within + change, count)
      mutants.push({
        within,
        change: count === 1 ? change : `${change} (${count})`,
        line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1,
        source: text.slice(0, node.getStart()) + code + text.slice(node.end)
      })
    }
    node.forEachChild(visit)
  }
  file.forEachChild(visit)
  return mutants
}

export const endlessLoop = "A loop does not end."

/**
 * The source with loops that throw after too many turns. One that fills an array would crash Node before any timeout.
 * @type {(text: string) => string}
 */
export const withBoundedLoops = (text) => {
  /** @type {Array<[number, string]>} */
  const insertions = []
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isIterationStatement(node, false))
      insertions.push([node.statement.getStart(), "{ __turn(); "], [node.statement.end, " }"])
    node.forEachChild(visit)
  }
  visit(parse(text))
  const bounded = insertions
    .sort(([a], [b]) => b - a)
    .reduce((code, [at, insertion]) => code.slice(0, at) + insertion + code.slice(at), text)
  return `let __turns = 0; const __turn = () => { if (++__turns > 200_000) throw new Error("${endlessLoop}") }; ${bounded}`
}
