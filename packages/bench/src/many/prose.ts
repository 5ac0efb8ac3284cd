/** Tools and queries in a made-up language of 5,000 words, which are as unevenly common as those of a real one. */
import type { Tool } from "effect-mcp-client/promise"

const vocabulary = 5_000
const syllables = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel))

/** The commoner a word, the shorter. */
const wordOf = (rank: number): string =>
  Array.from(
    { length: rank < 10 ? 1 : rank < 100 ? 2 : 3 + (rank % 2) },
    (_, place) => syllables[Math.floor((rank * 7919) / syllables.length ** place) % syllables.length]
  ).join("")

const words = Array.from({ length: vocabulary }, (_, rank) => wordOf(rank))

/** By Zipf's law: the word of rank n is drawn in proportion to 1/n. The same seed gives the same words. */
const writer = (seed: number): ((count: number) => string) => {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  const draw = () => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39
    return words[Math.floor(vocabulary ** ((state >>> 0) / 2 ** 32)) - 1]
  }
  return (count) => Array.from({ length: count }, draw).join(" ")
}

export const toolInProse = (n: number): Tool => {
  const write = writer(n)
  const parameter = () => [write(1), { type: "string", description: write(6) }]
  return {
    name: `${write(2).replace(" ", "_")}_${n}`,
    description: write(40),
    inputSchema: { type: "object", properties: Object.fromEntries(Array.from({ length: 3 }, parameter)) }
  }
}

export const shortQuery = words.slice(50, 53).join(" ")
export const longQuery = writer(-2)(1_000).slice(0, 1_000)
