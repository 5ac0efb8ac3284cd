/** What `#relay` leads to where there is no Node, so that a bundler for browsers meets none of Node's modules. */
export const relay = (): Promise<never> =>
  Promise.reject(
    Object.assign(new Error("sdkTransport runs only on Node."), { _tag: "Unsupported", delivery: "not-run" })
  )
