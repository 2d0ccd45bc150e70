// Files on their way between the user and the module's memory.
import type { Frames } from "./frames";
import { type Files, messageOf, type NamedText } from "./module";

const MOST_FILE_BYTES = 200_000_000;
const TYPES: Record<string, string> = {
  csv: "text/csv",
  html: "text/html",
  json: "application/json",
  mp4: "video/mp4",
  obj: "model/obj",
  png: "image/png",
  stl: "model/stl",
  svg: "image/svg+xml",
};

function extensionOf(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1).toLowerCase();
}

export function download(name: string, data: BlobPart): string {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type: TYPES[extensionOf(name)] }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return `Downloaded ${name}`;
}

/** Opens the print dialog on SVG drawings, each on a sheet of its shape. A form feed follows each. */
function print(name: string, drawings: string): string {
  const images = drawings
    .split("\f")
    .slice(0, -1)
    .map((svg) => {
      const src = URL.createObjectURL(new Blob([svg], { type: TYPES.svg }));
      return Object.assign(new Image(), { className: "printed", src });
    });
  const sheet = document.createElement("style");
  const title = document.title;
  const tidy = (): void => {
    for (const image of images) {
      URL.revokeObjectURL(image.src);
      image.remove();
    }
    sheet.remove();
    document.body.classList.remove("printing");
    document.title = title;
  };
  const loaded = images.map((image) => new Promise((resolve) => image.addEventListener("load", resolve)));
  void Promise.all(loaded).then(() => {
    sheet.textContent = `@page { size: ${images[0]?.naturalWidth}px ${images[0]?.naturalHeight}px; margin: 0 }`;
    document.body.append(...images, sheet);
    document.body.classList.add("printing");
    document.title = name.slice(0, -".pdf".length); // browsers suggest it as the file's name
    addEventListener("afterprint", tidy, { once: true });
    window.print();
  });
  return "Choose “Save as PDF” in the print dialog.";
}

export function handOver(files: Files, path: string): string {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const bytes = files.readFile(path);
  if (extensionOf(name) !== "json") files.unlink(path); // only scenes are read again
  return extensionOf(name) === "pdf" ? print(name, new TextDecoder().decode(bytes)) : download(name, bytes);
}

/** The text of a copy of the page, with these scenes in place of its own. */
export function pageWith(original: Element, scenes: NamedText[]): string {
  // With every < escaped, no scene's text can end the element that holds it.
  (original.querySelector("#scenes") as Element).textContent = JSON.stringify(scenes).replace(
    /</g,
    "\\u003c",
  );
  return `<!doctype html>\n${original.outerHTML}`;
}

/** Writes a saved page's scenes into a folder, numbered to keep their order. Returns it, or "" if there are none. */
export function unpackScenes(files: Files, scenes: NamedText[]): string {
  files.mkdirTree("/scenes");
  scenes.forEach(({ name, text }, i) => {
    files.writeFile(`/scenes/${i + 1}-${name.replace(/^\d+-/, "")}`, text);
  });
  return scenes.length > 0 ? "/scenes" : "";
}

/** Opens the files that are picked or dropped, each as a further scene. */
export class Opener {
  private readonly picker = document.createElement("input");
  private count = 0;

  constructor(
    private readonly files: Files,
    private readonly frames: Frames,
  ) {
    Object.assign(this.picker, { type: "file", multiple: true, hidden: true });
    document.body.append(this.picker);
    this.picker.addEventListener("change", () => {
      void this.open([...(this.picker.files ?? [])]);
      this.picker.value = ""; // so that the same file can be picked again
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      void this.open([...(event.dataTransfer?.files ?? [])]);
    });
  }

  pick(): void {
    this.picker.click();
  }

  private async open(list: File[]): Promise<void> {
    for (const file of list.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
      try {
        if (file.size > MOST_FILE_BYTES)
          throw new Error(`${file.name}: the page opens files of up to 200 MB`);
        const bytes = await file.arrayBuffer().catch(() => {
          throw new Error(`${file.name}: cannot read it; if it is a folder, open the files in it`);
        });
        const folder = `/opened/${++this.count}`;
        this.files.mkdirTree(folder);
        this.files.writeFile(`${folder}/${file.name}`, new Uint8Array(bytes));
        this.frames.change((page) => page.openPath(`${folder}/${file.name}`));
      } catch (fault) {
        this.frames.notify(messageOf(fault), true);
      }
    }
  }
}
