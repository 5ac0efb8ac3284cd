/** Takes secrets out of a text. Servers repeat what they were given. */

export const hidden = "<redacted>"

export type Blank = (text: string) => string

/** As it is, as it stands in a URL, a form and JSON, and a line at a time, as in a log. */
export const spellings = (secret: string): Array<string> => [
  secret,
  encodeURIComponent(secret.replace(/\p{Cs}/gu, "")),
  new URLSearchParams({ s: secret }).toString().slice(2),
  JSON.stringify(secret).slice(1, -1),
  ...secret.split("\n").map((line) => line.trim())
]

/**
 * Blanks each secret, and the start of one that an ellipsis cuts short, in time linear in the text. What is below
 * `shortest` is left, since it matches by chance. Secrets that overlap become one mark, so no part of either shows.
 */
export const blanker = (secrets: Iterable<string | undefined>, shortest = 6): Blank => {
  const forms = [...new Set([...secrets].flatMap((secret = "") => spellings(secret)))].filter(
    ({ length }) => length >= shortest
  )
  return (text) => {
    const spans: Array<[from: number, to: number]> = []
    for (const form of forms) {
      for (let at = 0; (at = text.indexOf(form, at)) >= 0;) spans.push([at, (at += form.length)])
      const start = form.slice(0, 6)
      for (
        let at, cut = 0;
        (at = text.indexOf(start, cut)) >= 0 && (cut = text.indexOf("…", at + start.length)) >= 0;
      ) {
        const from = text.lastIndexOf(start, cut - start.length)
        if (form.startsWith(text.slice(from, cut))) spans.push([from, cut])
      }
    }
    let clean = ""
    let end = 0
    for (const [from, to] of spans.sort(([a], [b]) => a - b)) {
      if (from >= end) clean += text.slice(end, from) + hidden
      end = Math.max(end, to)
    }
    return clean + text.slice(end)
  }
}
