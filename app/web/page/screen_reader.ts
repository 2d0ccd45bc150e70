// The picture as text, and the menus as buttons that the browser knows of.
import { announcement, canvas, commands, description } from "./elements";
import type { Frames } from "./frames";
import type { Module } from "./module";

interface Description {
  scene: string[];
  selection: string;
  notices: string[];
  dialog: string;
  playing: boolean;
}

interface Action {
  id: string;
  menu: string;
  label: string;
  key: string;
}

function withText(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function describePicture(frames: Frames): void {
  let last: Description = { scene: [], selection: "", notices: [], dialog: "", playing: false };
  const update = (): void => {
    const now: Description = JSON.parse(frames.page.description());
    if (now.scene.join() !== last.scene.join())
      description.replaceChildren(...now.scene.map((text) => withText("p", text)));
    const news = now.notices.filter((text) => !last.notices.includes(text));
    if (now.scene[0] !== last.scene[0]) news.push(now.scene[0]);
    if (now.dialog !== last.dialog && now.dialog) news.push(`${now.dialog}: a dialog. Esc closes it.`);
    if (now.playing !== last.playing) news.push(now.playing ? "Playing." : "Paused.");
    // A moving charge would never stop talking.
    if (!now.playing && now.selection && (now.selection !== last.selection || last.playing))
      news.push(now.selection);
    if (news.length > 0) announcement.textContent = news.join(" ");
    last = now;
  };
  frames.soonAfterTicks(300, update);
}

export function listCommands(module: Module, frames: Frames): void {
  const actions: Action[] = JSON.parse(module.Page.actions());
  let menu = "";
  for (const action of actions.filter((candidate) => candidate.menu !== "")) {
    if (action.menu !== menu) commands.append(withText("h2", action.menu));
    menu = action.menu;
    const button = withText("button", action.key ? `${action.label} (${action.key})` : action.label);
    button.addEventListener("click", () => {
      commands.open = false;
      canvas.focus();
      frames.change((page) => page.runAction(action.id));
    });
    commands.append(button);
  }
}
