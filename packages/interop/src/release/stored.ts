/** Has the build of another checkout write what users keep between runs. */
import { Effect, Layer } from "effect"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { buildOf } from "./build.js"
import { person, protectedServer, sessionServer, taskServer, url } from "./world.js"

export const writeStored = async (checkout: string, folder: string): Promise<void> => {
  const { FileCredentials, McpClient, OAuth } = await buildOf(checkout)
  const write = (file: string, value: unknown) =>
    writeFileSync(join(folder, file), `${JSON.stringify(value, null, 2)}\n`)

  const storage = FileCredentials.layer({ file: join(folder, "credentials.json") })
  const signedIn = Layer.provideMerge(OAuth.layer({ url }), Layer.mergeAll(storage, person, protectedServer([])))
  const credentials = Effect.provide(McpClient.make({ url }), signedIn)

  const session = Effect.gen(function* () {
    const client = yield* McpClient.make({ url })
    yield* client.subscribeResource("file:///notes.txt")
    yield* client.setLogLevel("warning")
    write("session.json", yield* client.detach)
  }).pipe(Effect.provide(sessionServer))

  const task = Effect.gen(function* () {
    const started = yield* (yield* McpClient.make({ url })).startTool("report")
    if (started._tag !== "Task") throw new Error("The tool did not start a task")
    write("task.json", started.handle)
  }).pipe(Effect.provide(taskServer))

  await Effect.runPromise(Effect.scoped(Effect.all([credentials, session, task])))
}
