/** Every subcommand, in the order of the help. One fails with a `Failure` or an error of the library. */
import { info } from "./info.js"

export const commands = [info] as const
