import { startHarness } from "./harness.js"

const harness = await startHarness()
try {
  process.stdout.write(await harness.run("soakWorker.js", [harness.http]))
} finally {
  harness.stop()
}
