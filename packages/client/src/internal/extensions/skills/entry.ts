/** The rules that the Skills extension has for an entry. */
import { isObject, objectOr } from "../../protocol/messages.js"
import type { Skill } from "../../protocol/types.js"

const main = "/SKILL.md"

/** The skill's directory, with its slash. */
export const rootOf = (uri: string): string => uri.slice(0, 1 - main.length)

/** A host may write the files to disk by their paths, so none may lead out of the skill, however it is spelt. */
export const isWithin = (root: string, uri: string): boolean =>
  uri.startsWith(root) &&
  uri
    .slice(root.length)
    .split(/\/|\\|%2f|%5c/i)
    .every((segment) => !/^(\.|%2e){0,2}$/i.test(segment))

const isFileOf = (root: string, file: unknown): boolean => {
  const { digest, size, uri } = objectOr(file)
  return (
    typeof uri === "string" &&
    isWithin(root, uri) &&
    typeof digest === "string" &&
    /^sha256:[\da-f]{64}$/i.test(digest) &&
    Number.isSafeInteger(size) &&
    Number(size) >= 0
  )
}

/** Why an entry may not be loaded, if it may not. */
export const flawOf = (entry: unknown): string | undefined => {
  const { frontmatter, resources, uri } = objectOr(entry)
  const { description, name } = objectOr(frontmatter)
  if (typeof uri !== "string" || !uri.endsWith(main)) return "its URI is not that of a SKILL.md"
  if (typeof name !== "string" || typeof description !== "string") return "it has no name or no description"
  if (![name, encodeURIComponent(name.replace(/\p{Cs}/gu, ""))].includes(uri.split("/").at(-2) ?? "")) {
    return "its name is not that of its directory"
  }
  if (resources === "dynamic") return undefined
  if (!Array.isArray(resources)) return "it does not list its files"
  if (!resources.every((file) => isFileOf(rootOf(uri), file))) {
    return "one of its files lies outside it, or has no digest or no size"
  }
  const uris = new Set(resources.map((file) => objectOr(file).uri))
  if (uris.size < resources.length) return "it lists a file twice"
  return uris.has(uri) ? undefined : "its SKILL.md is not among its files"
}

export const isSkill = (entry: unknown): entry is Skill => isObject(entry) && flawOf(entry) === undefined

/** The URI of a file, given as a URI or as a path from the skill's directory, the way that `SKILL.md` links to it. */
export const resolve = ({ resources, uri }: Skill, path: string): string => {
  const root = rootOf(uri)
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(path)) return path
  const segments: Array<string> = []
  for (const segment of path.split("/")) {
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop()
    else if (segment !== ".") segments.push(segment)
  }
  const plain = root + segments.join("/")
  const isSame = (file: { uri: string }) => file.uri === plain || decoded(file.uri) === plain
  return (resources !== "dynamic" && resources.find(isSame)?.uri) || plain
}

const decoded = (uri: string): string | undefined => {
  try {
    return decodeURIComponent(uri)
  } catch {
    return undefined
  }
}
