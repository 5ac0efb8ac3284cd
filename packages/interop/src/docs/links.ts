import { withoutFences } from "./blocks.js"

/** `[text](target)`, or the definition `[name]: target`. */
const link = /(?:\]\(|^\[[^\]\n]+\]: +)([^\s)]+)/gm

/** The targets of a Markdown page's relative links and images. */
export const linksOf = (markdown: string): Array<string> => {
  const prose = withoutFences(markdown).replace(/`[^`]*`/g, "")
  return [...prose.matchAll(link)].map(([, target = ""]) => target).filter((target) => !URL.canParse(target))
}

const slugOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-")

/** The anchors that GitHub gives a page's headings. A heading that repeats an earlier one gets a number. */
export const anchorsOf = (markdown: string): Array<string> => {
  const slugs = [...withoutFences(markdown).matchAll(/^#{1,6} +(.+)$/gm)].map(([, heading = ""]) => slugOf(heading))
  return slugs.map((slug, index) => {
    const repeats = slugs.slice(0, index).filter((earlier) => earlier === slug).length
    return repeats === 0 ? slug : `${slug}-${repeats}`
  })
}
