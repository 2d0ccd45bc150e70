// Starts the page, and offers window.efield to other scripts. docs/web.md describes that.
import { keepWork } from "./autosave";
import { Clipboard } from "./clipboard";
import { canvas, cover, embeddedScenes } from "./elements";
import { unpackScenes } from "./files";
import { Frames } from "./frames";
import { BrowserHost } from "./host";
import { Keyboard } from "./keyboard";
import { linkedScene, linkOptions } from "./links";
import { loadModule } from "./loader";
import { call, messageOf, type Page } from "./module";
import { listenToPointers } from "./pointers";
import { describePicture, listCommands } from "./screen_reader";
import { BrowserStorage } from "./storage";
import { spareStateQueries } from "./webgl";

/** Opens the scene that the address names. If it cannot, the present one stays, with a notice. */
async function followLink(change: (work: (page: Page) => void) => void): Promise<void> {
  const options = linkOptions();
  try {
    const [text, example] = [await linkedScene(options), options.get("example")];
    if (text !== null) change((page) => page.openText(text, "The scene in this link"));
    else if (example !== null) change((page) => page.openExample(example));
  } catch (fault) {
    change((page) => page.notify(messageOf(fault), true));
  }
}

function offerFunctions(frames: Frames, ask: <Result>(work: () => Result) => Result): void {
  const { page } = frames;
  Object.assign(efield, {
    open: (text: string): void => frames.change(() => page.openText(String(text), "scene")),
    scene: (): string => ask(() => page.scene()),
    probe: (x: number, y: number, z?: number): object =>
      JSON.parse(ask(() => page.probe(Number(x), Number(y), z === undefined ? z : Number(z)))),
    control: (name: string): object | null => JSON.parse(ask(() => page.control(String(name)))),
  });
}

async function start(): Promise<void> {
  const original = document.documentElement.cloneNode(true) as Element;
  const loading = loadModule();
  const storage = new BrowserStorage();
  const module = await loading;
  const source = unpackScenes(module.FS, JSON.parse(embeddedScenes.textContent ?? "[]"));
  const hasOwnWork = await storage.restore(module.FS);
  const clipboard = new Clipboard();
  const host = new BrowserHost(module.FS, clipboard, original);
  const page = call(module, () => new module.Page(host, source, linkOptions().get("panel") !== "0"));
  spareStateQueries(canvas.getContext("webgl2") as WebGL2RenderingContext);
  // Whichever comes last is shown: the tab's own work after a reload, but a link that is new to it.
  const follow = (): Promise<void> => followLink((work) => call(module, () => work(page)));
  const isLinkNew = hasOwnWork && !storage.isSameAddress();
  if (!isLinkNew) await follow();
  call(module, () => page.start(hasOwnWork));
  if (isLinkNew) await follow();

  const frames = new Frames(module, page);
  host.connect(frames);
  listenToPointers(frames);
  new Keyboard(frames, clipboard);
  keepWork(module, frames, storage);
  describePicture(frames);
  listCommands(module, frames);
  addEventListener("hashchange", () => void followLink((work) => frames.change(work)));
  offerFunctions(frames, (work) => call(module, work));
  cover(null);
  frames.tick();
  if (window === top) canvas.focus(); // an iframe that took the focus would scroll its page
}

window.onerror = null;
const efield = { ready: start() };
efield.ready.catch((fault) => cover(`This browser cannot run efield. ${messageOf(fault)}`));
Object.assign(window, { efield });
