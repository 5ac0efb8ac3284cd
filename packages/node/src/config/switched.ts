/** What all of a host's files, taken together, leave on of one server. */
import * as Result from "#compat/Result"
import { basename } from "node:path"
import { objectOr } from "#internal/protocol/messages"
import { rejects, subjectOf, switchesIn } from "#hosts/switches/settings"
import { type Allows, switchesOf, together } from "#hosts/switches/switches"
import { type Listed, listedIn, type Setting } from "./dialects.js"
import { mentions } from "./parse.js"
import type { SwitchFile } from "./switchFiles.js"
import { among, expand } from "./variables.js"

export interface Switched {
  /** The file that turns the server off. */
  readonly offIn?: string | undefined
  /** The user has refused this very entry, which says nothing of another by its name. */
  readonly isRejected?: boolean | undefined
  readonly allows?: Allows | undefined
}

/** The first of `files` is the one that lists the server. */
export const switching = (files: ReadonlyArray<SwitchFile>, setting: Setting): ((server: Listed) => Switched) => {
  const own = files[0]?.file ?? ""
  const layers = files.map(({ file, settings }) => (file === own ? [] : (listedIn(settings, setting) ?? [])))
  return ({ given, isLayer, name, syntax }) => {
    const filledIn = (text: string) => Result.getOrElse(expand(text, among(setting.env), "", syntax), () => text)
    const subject = subjectOf(name, given, filledIn)
    const said = files.map(({ broken, countsLater, file, settings }, index) => {
      const { allows, isOff } = switchesOf(layers[index]?.find((other) => other.name === name)?.given)
      const isOverruled = !isLayer || (countsLater && objectOr(given).enabled === true)
      // A file that cannot be read may be the one that turns it off.
      const isInDoubt = mentions(broken ?? "", name)
      return {
        file,
        ...together([switchesIn(settings, subject), { allows, isOff: isInDoubt || (isOff && !isOverruled) }])
      }
    })
    const all = [{ file: own, ...switchesOf(given) }, ...said]
    const refusal = basename(own) === ".mcp.json" ? files.find(({ settings }) => rejects(settings, name)) : undefined
    return {
      offIn: (refusal ?? all.find(({ isOff }) => isOff))?.file,
      isRejected: refusal !== undefined,
      allows: together(all).allows
    }
  }
}
