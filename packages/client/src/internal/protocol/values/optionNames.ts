/** Finds a key that is no option, for the sake of callers without types. Pure. */

const pairsOf = (name: string): ReadonlyArray<string> => {
  const letters = ` ${name.toLowerCase().replace(/[._-]/g, "")} `
  return Array.from(letters.slice(1), (letter, index) => letters.charAt(index) + letter)
}

/** From 0 to 1: the share of neighbouring letters that two names have in common. */
const likeness = (one: string, other: string): number => {
  const [ours, theirs] = [pairsOf(one), pairsOf(other)]
  return (2 * ours.filter((pair) => theirs.includes(pair)).length) / (ours.length + theirs.length)
}

/** The words for the first such key that has a value. `known` may hold paths, such as `client.id`, to suggest. */
export const unknownOption = (given: object, known: ReadonlyArray<string>, prefix = ""): string | undefined => {
  const names = known.filter((name) => !name.includes("."))
  const key = Object.entries(given).find(([key, value]) => value !== undefined && !names.includes(key))?.[0]
  if (key === undefined) return undefined
  const nearest = known.reduce((best, name) => (likeness(key, name) > likeness(key, best) ? name : best))
  const hint = likeness(key, nearest) >= 0.5 ? `Did you mean \`${nearest}\`?` : `The options are ${names.join(", ")}.`
  return `\`${prefix}${key}\` is not an option. ${hint}`
}
