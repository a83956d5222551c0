// The sidebar's data section, for an algorithm that takes points.
/** @import { Studio } from "../pages/studio.js" */
import { render } from "../../vendor/lit.js";
import { Presets } from "../sidebar/presets.js";
import { Editor } from "./editor.js";
import { toolbar } from "./toolbar.js";

/** @param {Studio} studio */
export function install(studio) {
  const editor = new Editor(studio.figure);
  const presets = new Presets(studio.session, () => studio.render());
  studio.editor = editor;
  editor.watchers.add(() => studio.render());

  // On a phone the sidebar is far below the plot, so the tools go above it.
  const phone = matchMedia("(width < 644px)");
  const bar = Object.assign(document.createElement("div"), { className: "edit-bar" });
  studio.figure.element.prepend(bar);
  studio.onRender.add(() => render(phone.matches ? toolbar(editor) : null, bar));
  phone.addEventListener("change", () => studio.render());

  studio.add("data", 10, () => presets.view());
  studio.add("data", 20, () => (phone.matches ? null : toolbar(editor)));
  studio.add("data", 90, () => presets.settings());
  studio.render();
}
