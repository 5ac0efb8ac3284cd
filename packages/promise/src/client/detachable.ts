/** Lets a class's methods be destructured. Each is bound when it is first read, so an idle instance stays small. */
export const detachable = (prototype: object): void => {
  for (const name of Reflect.ownKeys(prototype)) {
    const method: unknown = Reflect.getOwnPropertyDescriptor(prototype, name)?.value
    if (typeof method !== "function" || name === "constructor") continue
    const keep = (instance: object, value: unknown): unknown => {
      Reflect.defineProperty(instance, name, { value, writable: true, configurable: true })
      return value
    }
    Object.defineProperty(prototype, name, {
      get(this: object) {
        // A mocking library reads it with no instance.
        return Object.prototype.isPrototypeOf.call(prototype, this) ? keep(this, method.bind(this)) : method
      },
      set(this: object, value: unknown) {
        keep(this, value)
      }
    })
  }
}
