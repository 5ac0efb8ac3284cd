import { exampleUrl, run } from "../run.js"
import { type Block, effectMajorOf } from "./blocks.js"
import { onEffect4, transpile } from "./compile.js"

/** Runs an example to its end, with the server at `url` in place of the one that it names, and gives its output. */
export const runBlock = (block: Block, url: string): Promise<string> => {
  const code = transpile(block).replaceAll(exampleUrl, url)
  const flags = [...(effectMajorOf(block) === 4 ? onEffect4 : []), "--input-type=module"]
  return run(process.execPath, [...flags, "--eval", code], { cwd: new URL("../../", import.meta.url) })
}
