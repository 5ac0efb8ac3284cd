/** One value for the process. `/auth`, `/promise` and `/web` each have a copy of this code, and a program may use several. */
export const processWide = <A>(name: string, make: () => A): A => {
  const key = Symbol.for(`effect-mcp-client/${name}`)
  const value: A = Reflect.get(globalThis, key) ?? make()
  Reflect.set(globalThis, key, value)
  return value
}
