export { startCuttingHttp2Proxy } from "./cuttingHttp2Proxy.js"
export { startCuttingProxy } from "./cuttingProxy.js"
export { everythingStdio, startEverything } from "./everything.js"
export { listen, type Running, type StdioCommand } from "./listen.js"
export {
  type Era,
  makeOfficialHandler,
  officialStdio,
  type RunningOfficial,
  type Seen,
  startOfficial
} from "./official.js"
export { startSdk } from "./sdk.js"
export { noteUri } from "./showcase.js"
