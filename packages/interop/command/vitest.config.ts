export default {
  test: { globalSetup: "./pack.ts", testTimeout: 180_000, maxConcurrency: 2, maxWorkers: 2, minWorkers: 1 }
}
