/** What a keyed call costs, in a new journal and in a full one. */
import { median, pay, timed, type World } from "./folders.js"

/** The keys of one round's new calls are those of its repeated ones. */
const ways = {
  "No key": { lanes: 1, key: () => undefined },
  "A new key": { lanes: 1, key: (n: string) => `new-${n}` },
  "A finished key": { lanes: 1, key: (n: string) => `new-${n}` },
  "A new key, 32 at once": { lanes: 32, key: (n: string) => `wide-${n}` }
}

/** Prints a table, and gives the targets that were missed. */
export const measureCost = async (
  { open }: World,
  { calls, entries, rounds }: Record<"calls" | "entries" | "rounds", number>
): Promise<Array<string>> => {
  const clients = [await open("empty"), await open("full")]
  const taken = new Map(Object.keys(ways).map((label) => [label, clients.map((): Array<number> => [])]))
  // Round by round, so that a slow minute hits both journals. The first round warms up.
  for (let round = 0; round <= rounds; round++) {
    for (const [label, { key, lanes }] of Object.entries(ways)) {
      for (const [index, client] of clients.entries()) {
        let next = 0
        const lane = async () => {
          for (let n = next++; n < calls; n = next++) await pay(client, key(`${round}-${n}`))
        }
        const millis = await timed(() => Promise.all(Array.from({ length: lanes }, lane)))
        if (round > 0) taken.get(label)?.[index]?.push(millis / calls)
      }
    }
  }
  for (const client of clients) await client.close()

  console.log(
    `\n| Milliseconds for each of ${calls} calls | A new journal | ${entries.toLocaleString("en")} entries |\n| --- | --: | --: |`
  )
  const misses: Array<string> = []
  for (const [label, samples] of taken) {
    const [empty = NaN, full = NaN] = samples.map(median)
    console.log(`| ${label} | ${empty.toFixed(2)} | ${full.toFixed(2)} |`)
    // Half again is for the disk's noise. Work that grew with the entries would be hundreds of times dearer.
    if (label !== "No key" && !(full <= 1.5 * empty)) misses.push(`"${label}" costs more in the full journal`)
  }
  return misses
}
