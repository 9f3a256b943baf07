/** Answers nothing for a body that is longer than `maxBytes`. */
export async function readText(
  response: Response,
  maxBytes: number,
): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(response)) {
    size += chunk.length;
    if (size > maxBytes) {
      return undefined;
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export function chunksOf(
  response: Response,
): AsyncIterable<Uint8Array> | Uint8Array[] {
  // The DOM's types leave out that Node's streams are iterable.
  return (response.body as AsyncIterable<Uint8Array> | null) ?? [];
}
