export interface Subject {
  /** Calls a tool and gives the text of its result. */
  call(name: string, args: { value?: string; count?: number }): Promise<unknown>
  /** Gives the number of tools. */
  list(): Promise<number>
  close?(): Promise<unknown>
}

export interface Setting {
  readonly url: string
  readonly stateless: boolean
  /** Gives a bearer token, which may differ from one request to the next. */
  readonly token?: (() => string) | undefined
  /** The authorities to trust. */
  readonly ca?: ReadonlyArray<string> | undefined
  /** Every call asks for progress reports. */
  readonly onProgress?: (() => void) | undefined
  readonly onLog?: ((data: unknown) => void) | undefined
}

export type Connect = (setting: Setting) => Promise<Subject>

export const member = (value: unknown, name: string | number): unknown =>
  typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined

export const textOf = (result: unknown): unknown => member(member(member(result, "content"), 0), "text")
