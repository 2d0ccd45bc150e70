// The elements of page.html.in.

function element<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export const canvas = element<HTMLCanvasElement>("picture");
export const typing = element<HTMLTextAreaElement>("typing");
export const progress = element<HTMLProgressElement>("progress");
export const commands = element<HTMLDetailsElement>("commands");
export const description = element("description");
export const announcement = element("announcement");
export const embeddedScenes = element("scenes");

/** Covers the picture with a message or, given null, uncovers it. */
export function cover(message: string | null): void {
  element("cover").hidden = message === null;
  element("status").textContent = message;
  progress.hidden = true;
}
