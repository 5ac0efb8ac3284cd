export { type CuttingProxy, startCuttingProxy } from "./cuttingProxy.js"
export { everythingStdio, startEverything } from "./everything.js"
export { listen, portOf, type Running, type StdioCommand } from "./listen.js"
export {
  type Era,
  makeOfficialHandler,
  type OfficialHandler,
  officialStdio,
  type RunningOfficial,
  type Seen,
  startOfficial
} from "./official.js"
export { startSdk } from "./sdk.js"
export { noteUri } from "./showcase.js"
