type Bytes = Uint8Array<ArrayBuffer>;

/** Reads base 64 and base64url alike, with or without padding. Throws for anything else. */
export function fromBase64(text: string): Bytes {
  const binary = atob(text.replace(/-/g, "+").replace(/_/g, "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function toBase64Url(bytes: Bytes): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}

/** Passes data through a stream that compresses or expands it. Throws RangeError beyond `mostBytes`. */
export async function through(
  parts: BlobPart[],
  stream: GenericTransformStream,
  mostBytes = Infinity,
): Promise<Bytes> {
  const reader = new Blob(parts).stream().pipeThrough<Bytes>(stream).getReader();
  const chunks: Bytes[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > mostBytes) throw new RangeError("too large");
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
