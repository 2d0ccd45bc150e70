import { fromBase64, through } from "./bytes";
import type { Module } from "./module";
import { Mp4Encoder } from "./video";

/** Emscripten's runtime, which the page holds as a script of its own. */
declare function createModule(settings: object): Promise<Module>;

/** Unpacks and starts the program. Throws with what this browser lacks. */
export async function loadModule(): Promise<Module> {
  if (typeof WebAssembly === "undefined")
    throw new Error("It needs WebAssembly, which is missing or turned off.");
  const tooOld = "It needs Chrome 95, Firefox 113 or Safari 16.4, or a later one.";
  if (typeof DecompressionStream === "undefined") throw new Error(tooOld);
  const parts = Array.from(document.querySelectorAll('script[type="application/gzip"]'), (part) =>
    fromBase64(part.textContent ?? ""),
  );
  const program = await WebAssembly.compile(await through(parts, new DecompressionStream("gzip"))).catch(
    (fault) => {
      throw new Error(`${tooOld} (${fault.message})`);
    },
  );
  return new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void => {
      WebAssembly.instantiate(program, imports).then(done).catch(reject);
    };
    createModule({ instantiateWasm, Mp4Encoder }).then(resolve, reject);
  });
}
