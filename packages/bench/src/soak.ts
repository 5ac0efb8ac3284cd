import { originOf, startHarness } from "./harness.js"

const harness = await startHarness()
try {
  process.stdout.write(await harness.run("soakWorker.js", [originOf("plain", harness.portOf("plain"))]))
} finally {
  harness.stop()
}
