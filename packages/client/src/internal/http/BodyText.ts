const utf8 = new TextDecoder()
const nothing = new Uint8Array()
const large = 2 * 1024 * 1024

/** Gathers a body of at most `limit` bytes in one buffer. Joining chunks or decoded pieces would hold it once more. */
export class BodyText {
  size = 0
  private bytes: Uint8Array = nothing

  constructor(private readonly limit: number) {}

  append(chunk: Uint8Array): void {
    const size = this.size + chunk.length
    // Most bodies are one chunk, which needs no copy.
    if (this.size === 0) this.bytes = chunk
    else {
      if (size > this.bytes.length) this.grow(size)
      this.bytes.set(chunk, this.size)
    }
    this.size = size
  }

  /** Lets go of the bytes, so that they can be freed while the text is parsed. */
  finish(): string {
    const { bytes, size } = this
    this.bytes = nothing
    return utf8.decode(size === bytes.length ? bytes : bytes.subarray(0, size))
  }

  /** A large buffer takes memory only where it is written, so room to spare is cheaper there than another copy. */
  private grow(size: number): void {
    const bytes = new Uint8Array(Math.min(this.limit, size * (size < large ? 2 : 64)))
    bytes.set(this.bytes.subarray(0, this.size))
    this.bytes = bytes
  }
}
