/** Deletions after which the table is copied, unless it is larger than this. */
const turnover = 256

/**
 * A map for what comes and goes with each call. V8 links each table of a `Map` to the one that replaces it, so once one
 * has grown old, all that ever pass through the map are kept until a full collection. A copy now and then cuts that chain.
 */
export class ShortLivedMap<K, V> {
  private map = new Map<K, V>()
  private deletions = 0

  get size(): number {
    return this.map.size
  }

  get(key: K): V | undefined {
    return this.map.get(key)
  }

  set(key: K, value: V): void {
    this.map.set(key, value)
  }

  delete(key: K): void {
    if (!this.map.delete(key) || ++this.deletions < Math.max(turnover, this.map.size)) return
    this.deletions = 0
    this.map = new Map(this.map)
  }

  /** Those that are in it now, and still are when their turn comes. */
  *[Symbol.iterator](): Iterator<[K, V]> {
    for (const entry of [...this.map]) if (this.map.has(entry[0])) yield entry
  }

  *values(): Iterable<V> {
    for (const [, value] of this) yield value
  }
}
