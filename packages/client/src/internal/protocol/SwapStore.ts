/** It imports nothing, since `/promise` and `/stores` name it in projects without Effect. */

/** A journal's store that can compare and swap, and so needs no lock. Names have letters, digits and `-` only. */
export interface SwapStore {
  get(name: string): Awaitable<string | null | undefined>
  /**
   * In one step, and durably: replaces the text if it is still `was`, and says whether it did. `undefined` is no text.
   * If a write may reach the database twice, it must also give `true` where the text is `next` already.
   */
  swap(name: string, was: string | undefined, next: string | undefined): Awaitable<boolean>
  /** The names that begin with `prefix`. Without it, unknown calls cannot be listed, and expired ones are not removed. */
  keys?(prefix: string): Awaitable<Iterable<string>>
}

type Awaitable<A> = A | PromiseLike<A>
