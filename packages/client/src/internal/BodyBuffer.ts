const utf8 = new TextDecoder()
const empty = new Uint8Array()

/**
 * A body being gathered. Chunks are copied as they come, so that a large body is not held twice. The buffer grows in
 * big steps, which costs little: memory that is never written is never paged in.
 */
export class BodyBuffer {
  size = 0
  private bytes: Uint8Array = empty

  constructor(private readonly limit: number) {}

  append(chunk: Uint8Array): void {
    const size = this.size + chunk.length
    if (this.size === 0) this.bytes = chunk
    else {
      if (size > this.bytes.length) {
        const larger = new Uint8Array(Math.max(size, Math.min(size * 8, this.limit)))
        larger.set(this.bytes.subarray(0, this.size))
        this.bytes = larger
      }
      this.bytes.set(chunk, this.size)
    }
    this.size = size
  }

  /** Lets go of the bytes. */
  takeText(): string {
    const { bytes, size } = this
    this.bytes = empty
    this.size = 0
    return utf8.decode(bytes.length === size ? bytes : bytes.subarray(0, size))
  }
}
