import type { Clipboard } from "./clipboard";
import { canvas } from "./elements";
import { download, handOver, Opener, pageWith } from "./files";
import { type Frames, pixelScale } from "./frames";
import { linkTo } from "./links";
import { type Files, type Host, messageOf, type NamedText } from "./module";

/** What the C++ asks of the browser. It calls in mid-frame, so every answer that needs the page comes later. */
export class BrowserHost implements Host {
  private frames?: Frames;
  private opener?: Opener;
  private readonly fingers = matchMedia("(pointer: coarse)");

  /** `original` is the document as it was loaded. */
  constructor(
    private readonly files: Files,
    private readonly clipboard: Clipboard,
    private readonly original: Element,
  ) {}

  connect(frames: Frames): void {
    this.frames = frames;
    this.opener = new Opener(this.files, frames);
    // The browser keeps Esc to itself in full screen.
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) frames.change((page) => page.leftFullScreen());
    });
  }

  scale(): number {
    return pixelScale();
  }

  isUpright(): boolean {
    return innerWidth < innerHeight;
  }

  isTouchScreen(): boolean {
    return this.fingers.matches;
  }

  setTitle(title: string): void {
    document.title = title;
  }

  setFullScreen(on: boolean): void {
    // Where full screen is not allowed, as on an iPhone, presenting fills the page alone.
    if (on && document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
    if (!on && document.fullscreenElement) void document.exitFullscreen();
  }

  setCursor(cursor: string): void {
    canvas.style.cursor = cursor;
  }

  copy(text: string): void {
    void this.clipboard.write(text);
  }

  readClipboard(): void {
    void this.clipboard.read().then((text) => this.frames?.change((page) => page.receiveClipboard(text)));
  }

  pickFiles(): void {
    this.opener?.pick();
  }

  handOver(path: string): string {
    return handOver(this.files, path);
  }

  copyLink(scene: string): void {
    linkTo(scene)
      .then(async (link) => {
        const copied = await this.clipboard.write(link.href);
        history.replaceState(null, "", link);
        const limit =
          link.protocol === "file:" ? " It works only on this computer: to share, use Save as page." : "";
        this.frames?.notify(`${copied ? "Copied the link." : "The link is in the address bar."}${limit}`);
      })
      .catch((fault) => this.frames?.notify(messageOf(fault), true));
  }

  savePage(name: string, scenes: NamedText[]): void {
    const notice = `${download(name, pageWith(this.original, scenes))}, with ${scenes.length} scene${scenes.length === 1 ? "" : "s"}.`;
    queueMicrotask(() => this.frames?.notify(notice));
  }
}
