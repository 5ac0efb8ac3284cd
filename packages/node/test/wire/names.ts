import dns from "node:dns"
import { onTestFinished, vi } from "vitest"

/** Every name resolves to `addresses`, or with none is not found. */
export const resolveTo = (...addresses: Array<string>) => {
  const found = addresses.map((address) => ({ address, family: 4 }))
  const answer = (_host: string, options: dns.LookupOptions, done: (...outcome: Array<unknown>) => void) =>
    setImmediate(() => (found[0] ? done(null, options.all ? found : found[0].address, 4) : done(new Error("no name"))))
  const lookup = vi.spyOn(dns, "lookup").mockImplementation(answer as never)
  onTestFinished(() => lookup.mockRestore())
  return lookup
}
