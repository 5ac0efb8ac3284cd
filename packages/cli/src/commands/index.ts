/** Every subcommand, in the order of the help. One fails with a `Failure` or an error of the library. */
import { bridge } from "./bridge.js"
import { doctor } from "./doctor.js"
import { info } from "./info.js"
import { listen } from "./listen.js"
import { login, logout } from "./login.js"
import { prompt, prompts } from "./prompts.js"
import { read, resources } from "./resources.js"
import { call, tools } from "./tools.js"

export const commands = [
  info,
  tools,
  call,
  resources,
  read,
  prompts,
  prompt,
  listen,
  login,
  logout,
  doctor,
  bridge
] as const
