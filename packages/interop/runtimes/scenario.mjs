// What each runtime runs, with the entry point's exports as `api`. The test judges what it gives, and what the server saw.
const textOf = ({ content }) => content[0].text

export const scenario = async (api, url, more = {}) => {
  const Storage = globalThis.process?.getBuiltinModule?.("node:async_hooks")?.AsyncLocalStorage
  const tenant = Storage && new Storage()
  const auth = { token: async () => tenant?.getStore() }
  const { callTool, close, liveTools } = await api.connect(url, { ...more, auth })
  const echo = textOf(await callTool("echo", { message: "héllo" }))

  // A browser drops what a page has not read when a connection breaks, so the server cuts only when it is told to.
  const progress = []
  const onProgress = async (step) => progress.push(step.progress) === 1 && (await fetch(new URL("/cut", url))).text()
  const count = textOf(await callTool("count", { to: 3, pauseMs: 10 }, { onProgress }))

  const names = tenant ? Array.from({ length: 10 }, (_, n) => `tenant-${n}`) : []
  await Promise.all(names.map((message) => tenant.run(message, () => callTool("echo", { message }))))

  // These two load more of the package.
  const live = (await liveTools()).current.some(({ name }) => name === "echo")
  await close()
  const servers = await api.connectAll({ mcpServers: { one: { url } } }, more)
  const grouped = textOf(await servers.callTool("one__echo", { message: "all" }))
  await servers.close()
  return JSON.stringify({ echo, count, progress, live, grouped })
}
