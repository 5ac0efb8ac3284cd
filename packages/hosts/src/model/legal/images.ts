/**
 * What every provider that sees images takes. Any other makes it refuse the whole request. The four headers are read
 * here because `/adapters` loads no package.
 */

const limits = { characters: 5 * 1024 * 1024, side: 8_000 }

export interface Image {
  readonly data: string
  readonly mimeType: string
}

/** Servers also send a data URL, the alphabet for URLs, broken lines, and no padding. */
const decoded = (data: string): string =>
  atob(
    data
      .replace(/^\s*data:[^,]*,/i, "")
      .replaceAll("-", "+")
      .replaceAll("_", "/")
  )

/** `bytes` has one character for each byte. A number that runs past its end is `NaN`. */
const bigEndian = (bytes: string, at: number, length: number): number =>
  length === 0 ? 0 : bigEndian(bytes, at, length - 1) * 256 + bytes.charCodeAt(at + length - 1)

const littleEndian = (bytes: string, at: number, length: number): number =>
  length === 0 ? 0 : bytes.charCodeAt(at) + 256 * littleEndian(bytes, at + 1, length - 1)

type Sides = readonly [width: number, height: number] | undefined

/** The size is in the frame's header, which follows any number of other segments. */
const sidesOfJpeg = (bytes: string): Sides => {
  for (let at = 2; at >= 0 && at < bytes.length; at = bytes.indexOf("\xff", at)) {
    const marker = bytes.charCodeAt(at + 1)
    if (marker === 0xda || Number.isNaN(bigEndian(bytes, at + 2, 2))) return undefined
    const isFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)
    if (isFrame) return [bigEndian(bytes, at + 7, 2), bigEndian(bytes, at + 5, 2)]
    const isPadding = marker === 0xff || marker <= 1
    at += isPadding ? 1 : 2 + bigEndian(bytes, at + 2, 2)
  }
  return undefined
}

/** The first chunk is lossy, lossless or extended. The first two give each side 14 bits. */
const sidesOfWebp = (bytes: string): Sides => {
  const bits = (at: number, skipped = 0) => Math.floor(littleEndian(bytes, at, 3) / 2 ** skipped) % 2 ** 14
  switch (bytes.slice(12, 16)) {
    case "VP8 ":
      return [bits(26), bits(27, 8)]
    case "VP8L":
      return [bits(21) + 1, bits(22, 6) + 1]
    case "VP8X":
      return [littleEndian(bytes, 24, 3) + 1, littleEndian(bytes, 27, 3) + 1]
    default:
      return undefined
  }
}

const headerOf = (bytes: string): readonly [type: string, sides: Sides] | undefined => {
  if (bytes.startsWith("\x89PNG\r\n\x1a\n") && bytes.startsWith("IHDR", 12)) {
    return ["png", [bigEndian(bytes, 16, 4), bigEndian(bytes, 20, 4)]]
  }
  if (bytes.startsWith("\xff\xd8\xff")) return ["jpeg", sidesOfJpeg(bytes)]
  if (/^GIF8[79]a/.test(bytes)) return ["gif", [littleEndian(bytes, 6, 2), littleEndian(bytes, 8, 2)]]
  return /^RIFF.{4}WEBP/s.test(bytes) ? ["webp", sidesOfWebp(bytes)] : undefined
}

/** The image in plain base64, under the type that its bytes have, if providers take it. Only its header is read. */
export const legalImage = (given: string): Image | undefined => {
  if (given.length > 2 * limits.characters) return undefined
  try {
    const bytes = decoded(given)
    const [type, sides] = headerOf(bytes) ?? []
    if (!sides?.every((side) => side >= 1 && side <= limits.side)) return undefined
    const data = btoa(bytes)
    return data.length <= limits.characters ? { data, mimeType: `image/${type}` } : undefined
  } catch {
    return undefined
  }
}
