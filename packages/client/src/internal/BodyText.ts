const utf8 = new TextDecoder()

/** A body as text. It is decoded as it comes, so that a large one is never held as bytes too. */
export class BodyText {
  size = 0
  /** Most bodies are one chunk, which needs no decoder of its own. */
  private first: Uint8Array | undefined
  private decoder: TextDecoder | undefined
  private text = ""

  append(chunk: Uint8Array): void {
    if (this.size === 0) this.first = chunk
    else {
      if (!this.decoder) this.text = (this.decoder = new TextDecoder()).decode(this.first, { stream: true })
      this.text += this.decoder.decode(chunk, { stream: true })
    }
    this.size += chunk.length
  }

  finish(): string {
    return this.decoder ? this.text + this.decoder.decode() : utf8.decode(this.first)
  }
}
