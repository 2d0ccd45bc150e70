// What follows the # in the page's address.
import { fromBase64, through, toBase64Url } from "./bytes";

/** Browsers cut off or refuse addresses from about twice this length. */
const MOST_CHARACTERS = 1_000_000;
const MOST_SCENE_BYTES = 8_000_000;

export function linkOptions(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1).replace(/\+/g, "%2B"));
}

/** The scene file in the address, if there is one. Throws if it is damaged or too large. */
export async function linkedScene(options: URLSearchParams): Promise<string | null> {
  const packed = options.get("z");
  const text = packed ?? options.get("scene");
  if (text === null) return null;
  const tooLarge = new Error("This link holds too large a scene. Ask for it as a file or a saved page.");
  if (text.length > MOST_CHARACTERS) throw tooLarge;
  try {
    let bytes = fromBase64(text);
    if (packed !== null) bytes = await through([bytes], new DecompressionStream("deflate"), MOST_SCENE_BYTES);
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (fault) {
    throw fault instanceof RangeError
      ? tooLarge
      : new Error("This link is damaged, perhaps cut short. Ask for it again.");
  }
}

/** An address that opens the scene. Throws if linkedScene() would refuse it. */
export async function linkTo(scene: string): Promise<URL> {
  const packed = toBase64Url(await through([scene], new CompressionStream("deflate")));
  if (packed.length > MOST_CHARACTERS || new Blob([scene]).size > MOST_SCENE_BYTES)
    throw new Error("This scene is too large for a link. Use Save as page.");
  const link = new URL(location.href);
  link.hash = `z=${packed}`;
  return link;
}
