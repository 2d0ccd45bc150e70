// The mouse, pens and fingers.
import { canvas, typing } from "./elements";
import type { Frames } from "./frames";
import type { Input } from "./module";

const LONG_PRESS_MILLISECONDS = 500;
/** A notch of the wheel in pixels, lines and pages, which are the values of WheelEvent.deltaMode. */
const NOTCH = [100, 3, 1];

function placeOf(event: MouseEvent): Omit<Input, "type"> {
  const box = canvas.getBoundingClientRect();
  return {
    x: ((event.clientX - box.left) * canvas.width) / box.width,
    y: ((event.clientY - box.top) * canvas.height) / box.height,
    time: event.timeStamp / 1000,
    ctrl: event.ctrlKey || event.metaKey,
    shift: event.shiftKey,
    alt: event.altKey,
  };
}

export function listenToPointers(frames: Frames): void {
  let resting = 0;
  let button = 0;
  const on = (
    name: "pointerdown" | "pointermove" | "pointerup" | "pointercancel" | "pointerleave",
    finger: Input["type"] | null,
    mouse: Input["type"],
  ): void =>
    canvas.addEventListener(name, (event) => {
      if (event.pointerType !== "touch")
        frames.send({ type: mouse, ...placeOf(event), button, down: name === "pointerdown" });
      else if (finger) frames.send({ type: finger, ...placeOf(event), finger: event.pointerId });
    });

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (document.activeElement !== typing) canvas.focus({ preventScroll: true });
    button = event.button <= 2 ? event.button : 1;
    if (event.pointerType !== "touch") return;
    clearTimeout(resting);
    resting = setTimeout(
      () => frames.send({ type: "touchRest", time: performance.now() / 1000 }),
      LONG_PRESS_MILLISECONDS,
    );
  });
  on("pointerdown", "touchStart", "button");
  on("pointermove", "touchMove", "move");
  on("pointerup", "touchEnd", "button");
  on("pointercancel", "touchCancel", "button");
  on("pointerleave", null, "leave");

  canvas.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault(); // a click would follow, and take the focus
    // Phones show their keyboard only for a field that gets the focus within the tap itself.
    frames.tick(30, 3);
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      frames.send({ type: "wheel", ...placeOf(event), notches: -event.deltaY / NOTCH[event.deltaMode] });
    },
    { passive: false },
  );
  for (const name of ["contextmenu", "mousedown"])
    canvas.addEventListener(name, (event) => event.preventDefault());
}
