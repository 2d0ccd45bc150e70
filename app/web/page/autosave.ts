import type { Frames } from "./frames";
import { call, type Module } from "./module";
import type { BrowserStorage } from "./storage";

/** Stores the work soon after each change, and at once when the page is hidden. If it cannot, leaving is questioned. */
export function keepWork(module: Module, frames: Frames, storage: BrowserStorage): void {
  let isStored = true;
  const store = (): void => {
    if (frames.failed) return;
    try {
      storage.store(module.FS);
      isStored = true;
    } catch {
      if (isStored)
        frames.notify(
          "The browser's storage is full or turned off, so a reload would lose your edits. Save them.",
          true,
        );
      isStored = false;
    }
  };
  const storeNow = (): boolean => {
    let isWhole = true;
    try {
      if (!frames.failed) call(module, () => frames.page.autosave());
    } catch {
      isWhole = false; // the page has shown why
    }
    store();
    return isWhole && isStored;
  };
  frames.soonAfterTicks(200, store);
  document.addEventListener("visibilitychange", storeNow);
  addEventListener("pagehide", storeNow);
  addEventListener("beforeunload", (event) => {
    if (!storeNow()) event.preventDefault();
  });
}
