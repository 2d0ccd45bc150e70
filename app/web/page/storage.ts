// Keeps the autosaves and the settings, which the C++ writes to its memory, in the browser's storage.
//
// Each tab's autosave folder has a name, and so a key, of its own. A tab takes up another's folder only if no
// open tab claims it. Should a sleeping tab miss the question, it writes its folder again on waking.
import type { Files } from "./module";

const AUTOSAVE = "efield:autosave:";
const SETTINGS = "efield:settings";
const SETTINGS_FILE = "/settings/settings.json";
const ANSWER_MILLISECONDS = 150;

export class BrowserStorage {
  /** The folders that this tab wrote, with the names of the files in them when they were last stored. */
  private readonly own = new Map<string, string>();
  private readonly adopted = new Set<string>();
  private readonly channel = new BroadcastChannel("efield");
  private readonly claimed = new Set<string>();
  private readonly answered = new Promise((resolve) => setTimeout(resolve, ANSWER_MILLISECONDS));
  /** Names this page's folders in sessionStorage, which outlives a reload. A tab's iframes all share it. */
  private readonly sessionKey = `efield:${location.pathname}${window === top ? "" : location.hash}`;
  private settings = "";

  /** Asks the other tabs for their folders. Construct it early, to give them time. */
  constructor() {
    this.channel.onmessage = ({ data }: MessageEvent<string[] | null>) => {
      if (data === null) this.channel.postMessage([...this.own.keys(), ...this.adopted]);
      else for (const name of data) this.claimed.add(name);
    };
    this.channel.postMessage(null);
  }

  /** Whether the address is the one at which this tab last stored work, so that it names nothing new. */
  isSameAddress(): boolean {
    return sessionStorage.getItem(`${this.sessionKey} at`) === location.hash;
  }

  /** Fills the module's folders. Returns whether the work in them is this tab's own, from before a reload. */
  async restore(files: Files): Promise<boolean> {
    for (const folder of ["/settings", "/state"]) files.mkdirTree(folder);
    await this.answered;
    try {
      this.settings = localStorage.getItem(SETTINGS) ?? "";
      files.writeFile(SETTINGS_FILE, this.settings);
      const left = Object.keys(localStorage)
        .filter((key) => key.startsWith(AUTOSAVE))
        .map((key) => key.slice(AUTOSAVE.length))
        .filter((name) => !this.claimed.has(name));
      const mine = left.filter((name) => sessionStorage.getItem(this.sessionKey)?.includes(name));
      for (const name of mine.length > 0 ? mine : left) this.adopt(files, name);
      return mine.length > 0;
    } catch {
      return false; // storage is turned off, which store() reports once there is work to keep
    }
  }

  /** Throws if the browser will not keep the work. */
  store(files: Files): void {
    const entries = (folder: string): string[] =>
      files.readdir(folder).filter((name) => !name.startsWith("."));
    const read = (path: string): string => new TextDecoder().decode(files.readFile(path));
    const folders = entries("/state").filter((name) => name.startsWith("autosave-"));
    for (const name of folders.filter((folder) => !this.adopted.has(folder))) {
      const names = entries(`/state/${name}`); // a scene that changes gets a new file
      if (this.own.get(name) === names.join() && localStorage.getItem(AUTOSAVE + name) !== null) continue;
      const texts = names.map((file) => [file, read(`/state/${name}/${file}`)]);
      localStorage.setItem(AUTOSAVE + name, JSON.stringify(Object.fromEntries(texts)));
      sessionStorage.setItem(this.sessionKey, name);
      this.own.set(name, names.join());
    }
    if (folders.length > 0) sessionStorage.setItem(`${this.sessionKey} at`, location.hash);
    for (const name of [...this.own.keys(), ...this.adopted].filter((known) => !folders.includes(known))) {
      localStorage.removeItem(AUTOSAVE + name);
      this.own.delete(name);
      this.adopted.delete(name);
    }
    if (entries("/settings").length > 0 && read(SETTINGS_FILE) !== this.settings) {
      this.settings = read(SETTINGS_FILE);
      localStorage.setItem(SETTINGS, this.settings);
    }
  }

  private adopt(files: Files, name: string): void {
    const texts: Record<string, string> = JSON.parse(localStorage.getItem(AUTOSAVE + name) ?? "{}");
    files.mkdirTree(`/state/${name}`);
    for (const [file, text] of Object.entries(texts)) files.writeFile(`/state/${name}/${file}`, text);
    this.adopted.add(name);
  }
}
