import { canvas, cover } from "./elements";
import { call, type Input, type Module, messageOf, type Page } from "./module";

/** Beyond this, further pixels cost time and cannot be seen. */
const MOST_PIXELS_PER_POINT = 3;

export function pixelScale(): number {
  return Math.min(devicePixelRatio, MOST_PIXELS_PER_POINT);
}

/** Ticks the page when it has input or asks for a frame, and at no other time. */
export class Frames {
  /** Called after each tick. */
  readonly listeners: (() => void)[] = [];
  private isRequested = false;
  private timer = 0;
  private state: "running" | "lost" | "failed" = "running";

  constructor(
    private readonly module: Module,
    readonly page: Page,
  ) {
    const redraw = (): void => this.send({ type: "redraw" });
    new ResizeObserver(redraw).observe(canvas);
    const watchScale = (): void => {
      redraw();
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchScale, {
        once: true,
      });
    };
    watchScale();
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // which asks for it back
      if (this.state === "failed") return;
      this.state = "lost";
      cover(
        "The browser has taken the graphics away. Your work is safe, and shows again when they are back.",
      );
    });
    canvas.addEventListener("webglcontextrestored", () => {
      if (this.state === "failed") return;
      this.state = "running";
      cover(null);
      this.guarded(() => page.restoreGraphics());
      redraw();
    });
  }

  get failed(): boolean {
    return this.state === "failed";
  }

  /** Runs `work` this long after a tick, once for all the ticks in that time. */
  soonAfterTicks(milliseconds: number, work: () => void): void {
    let isDue = false;
    this.listeners.push(() => {
      if (isDue) return;
      isDue = true;
      setTimeout(() => {
        isDue = false;
        if (!this.failed) work();
      }, milliseconds);
    });
  }

  send(input: Input): void {
    if (this.state !== "running") return;
    this.page.send(input);
    this.requestFrame();
  }

  /** Makes a call into the page, and then draws its result. Throws what the call throws. */
  change<Result>(work: (page: Page) => Result): Result {
    const result = call(this.module, () => work(this.page));
    this.send({ type: "redraw" });
    return result;
  }

  notify(text: string, isProblem = false): void {
    this.change((page) => page.notify(text, isProblem));
  }

  /** Works off the waiting input now, for up to `milliseconds`, and then draws `more` frames. */
  tick(milliseconds = 10, more = 0): void {
    // The event that tells of a lost context comes a little after the loss.
    if (this.state !== "running" || canvas.getContext("webgl2")?.isContextLost()) return;
    this.fitCanvas();
    const end = performance.now() + milliseconds;
    this.guarded(() => {
      let seconds = this.page.tick();
      while (performance.now() < end && (this.page.hasInput() || more-- > 0)) {
        this.page.send({ type: "redraw" });
        seconds = this.page.tick();
      }
      clearTimeout(this.timer);
      if (seconds < 0.02) this.requestFrame();
      else this.timer = setTimeout(() => this.requestFrame(), 1000 * seconds);
      for (const listener of this.listeners) listener();
    });
  }

  private requestFrame(): void {
    if (this.isRequested) return;
    this.isRequested = true;
    requestAnimationFrame(() => {
      this.isRequested = false;
      this.tick();
    });
  }

  // Resizing clears the canvas, so it is done only just before a frame.
  private fitCanvas(): void {
    const box = canvas.getBoundingClientRect();
    const width = Math.max(1, Math.round(box.width * pixelScale()));
    const height = Math.max(1, Math.round(box.height * pixelScale()));
    if (canvas.width === width && canvas.height === height) return;
    canvas.width = width;
    canvas.height = height;
    this.page.send({ type: "redraw" });
  }

  private guarded(work: () => void): void {
    try {
      call(this.module, work);
    } catch (fault) {
      this.state = "failed";
      cover(`efield has stopped: ${messageOf(fault)} Reload the page to go on from the last autosave.`);
    }
  }
}
