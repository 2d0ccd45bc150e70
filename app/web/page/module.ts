// The boundary between this script and the C++: Page is ../page.hpp, and ../web_window.cpp calls Host.

/** Positions are in the canvas's own pixels, and times in seconds. */
export interface Input {
  type: "move" | "leave" | "button" | "wheel" | "key" | "text" | "redraw" | TouchType;
  x?: number;
  y?: number;
  time?: number;
  ctrl?: boolean;
  shift?: boolean;
  alt?: boolean;
  button?: number;
  down?: boolean;
  repeat?: boolean;
  notches?: number;
  key?: string;
  code?: string;
  text?: string;
  finger?: number;
}
export type TouchType = "touchStart" | "touchMove" | "touchEnd" | "touchCancel" | "touchRest";

export interface NamedText {
  name: string;
  text: string;
}

export interface Page {
  /** Looks for unsaved work in the state folder, and must come before any tick. */
  start(recoversAtOnce: boolean): void;
  send(input: Input): void;
  /** Draws a frame if one is due, and returns the seconds until the next tick. */
  tick(): number;
  /** Whether input is waiting for further frames. */
  hasInput(): boolean;
  isTyping(): boolean;
  /** Whether the key does something in efield, and so should do nothing in the browser. */
  usesKey(input: Input): boolean;
  receiveClipboard(text: string): void;
  leftFullScreen(): void;
  notify(text: string, isProblem: boolean): void;
  restoreGraphics(): void;
  /** Brings the state folder up to date. Throws if some work cannot be kept. */
  autosave(): void;
  /** These three throw the fault of a scene that cannot be opened. */
  openText(text: string, name: string): void;
  openExample(name: string): void;
  openPath(path: string): void;
  runAction(id: string): void;
  scene(): string;
  /** These three return JSON. */
  probe(x: number, y: number, z: number | undefined): string;
  description(): string;
  control(name: string): string;
}

export interface Host {
  /** The canvas's pixels in one of CSS. */
  scale(): number;
  isUpright(): boolean;
  isTouchScreen(): boolean;
  setTitle(title: string): void;
  setFullScreen(on: boolean): void;
  setCursor(cursor: string): void;
  copy(text: string): void;
  /** Answers through Page.receiveClipboard(), later. */
  readClipboard(): void;
  pickFiles(): void;
  /** Downloads or prints a file of the module's memory, and returns the notice for it. */
  handOver(path: string): string;
  copyLink(scene: string): void;
  savePage(name: string, scenes: NamedText[]): void;
}

/** Emscripten's file system, which is in memory. */
export interface Files {
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, data: string | Uint8Array): void;
  unlink(path: string): void;
}

export interface Module {
  Page: { new (host: Host, source: string, showsPanel: boolean): Page; actions(): string };
  FS: Files;
  getExceptionMessage(exception: unknown): [type: string, message: string];
  decrementExceptionRefcount(exception: unknown): void;
  stackSave(): number;
  stackRestore(top: number): void;
}

/** Runs a call into the module, and turns any C++ exception into an Error with its message. */
export function call<Result>(module: Module, work: () => Result): Result {
  const top = module.stackSave();
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    module.stackRestore(top); // only a catch in C++ would do this by itself
    const [type, message] = module.getExceptionMessage(thrown);
    module.decrementExceptionRefcount(thrown);
    throw new Error(type === "std::bad_alloc" ? "The page has run out of memory." : message);
  }
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
