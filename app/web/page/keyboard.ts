// Keys go to the canvas. While a field is being typed in, a hidden text area has the focus instead, which brings up
// on-screen keyboards and input methods.
import type { Clipboard } from "./clipboard";
import { canvas, typing } from "./elements";
import type { Frames } from "./frames";
import type { Input } from "./module";

/** What the text area starts with, so that an on-screen Backspace has something to delete. */
const PADDING = " ".repeat(200);

function inputOf(event: KeyboardEvent): Input {
  const printable = [...event.key].length === 1;
  // AltGr, and Option on a Mac, only choose the character.
  const chooses =
    printable &&
    (event.getModifierState("AltGraph") || (event.altKey && /^(Mac|iP)/.test(navigator.platform)));
  return {
    type: "key",
    key: event.key,
    code: event.code,
    ctrl: (event.ctrlKey && !chooses) || event.metaKey,
    alt: event.altKey && !chooses,
    shift: event.shiftKey,
    repeat: event.repeat,
  };
}

export class Keyboard {
  private seen = PADDING;

  constructor(
    private readonly frames: Frames,
    private readonly clipboard: Clipboard,
  ) {
    for (const target of [canvas, typing] as HTMLElement[]) {
      target.addEventListener("keydown", (event) => this.press(event));
      target.addEventListener("keyup", (event) => frames.send({ ...inputOf(event), key: "" }));
    }
    document.addEventListener("paste", (event) => {
      event.preventDefault();
      this.clipboard.pasted(event.clipboardData?.getData("text/plain") ?? "");
      frames.change((page) => page.receiveClipboard(this.clipboard.text));
      this.tap({ type: "key", key: "v", ctrl: true });
    });
    typing.addEventListener("input", () => this.passOnEdit());
    frames.listeners.push(() => this.moveFocus());
    // An on-screen keyboard covers the page without resizing it.
    visualViewport?.addEventListener("resize", () => {
      const view = visualViewport as VisualViewport;
      canvas.style.height = view.scale === 1 && view.height < innerHeight - 1 ? `${view.height}px` : "";
    });
  }

  private press(event: KeyboardEvent): void {
    if (event.isComposing || event.keyCode === 229) return; // it arrives as an edit of the text area
    const input = inputOf(event);
    const isText = [...event.key].length === 1 && !input.ctrl && !input.alt;
    if (input.ctrl && !input.shift && (event.key === "v" || (event.code === "KeyV" && event.key > "~")))
      return; // a paste event follows
    const isUsed = this.frames.page.usesKey(input);
    if (isText || isUsed) event.preventDefault();
    if (event.key === "Tab" && !isUsed) return;
    this.tap(input);
    if (isText) this.frames.send({ type: "text", text: event.key });
    if (typing.value !== PADDING) typing.value = this.seen = PADDING;
  }

  // Every press is released at once, since a Mac reports no release while Cmd is held.
  private tap(input: Input): void {
    this.frames.send({ ...input, down: true });
    this.frames.send({ ...input, down: false, repeat: false });
  }

  /** Sends the change in the text area as deletions and characters. */
  private passOnEdit(): void {
    this.frames.send({ type: "key" }); // with no modifiers, in case their release was missed
    const [before, after] = [[...this.seen], [...typing.value]];
    let same = 0;
    while (same < before.length && before[same] === after[same]) ++same;
    for (let i = same; i < before.length; ++i) this.tap({ type: "key", key: "Backspace" });
    const added = after.slice(same).join("");
    this.frames.send({ type: "text", text: added.replace(/\n/g, "") });
    if (added.includes("\n")) this.tap({ type: "key", key: "Enter" });
    this.seen = typing.value;
  }

  private moveFocus(): void {
    const isTyping = this.frames.page.isTyping();
    if (document.activeElement !== (isTyping ? canvas : typing)) return;
    typing.value = this.seen = PADDING;
    typing.setAttribute("aria-hidden", String(!isTyping));
    (isTyping ? typing : canvas).focus({ preventScroll: true });
  }
}
