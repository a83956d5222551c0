// Undo and redo. The buttons come to the first plot's corner with the first edit.
/** @import { Figure } from "../figure/figure.js" */
import { html, render } from "../../vendor/lit.js";
import { KEYS } from "../figure/keys.js";
import { shortcuts } from "../figure/shortcuts.js";
import { toolButton } from "../figure/tool.js";

const UNDO = "M9 5L4.5 9.5 9 14M5 9.5h9.5a4.75 4.75 0 0 1 0 9.5H11";
const REDO = "M15 5l4.5 4.5L15 14M19 9.5H9.5a4.75 4.75 0 0 0 0 9.5H13";

/** @param {Figure} figure */
export function install(figure) {
  const { session, stage } = figure;
  if (!session.source.live) return;
  const [undo, redo] = [() => session.undo(), () => session.redo()];
  shortcuts(figure, { "Ctrl+z": undo, "Ctrl+Shift+z": redo, "Ctrl+y": redo });
  KEYS.set("Editing", [
    ["Ctrl+Z", "Undo"],
    ["Ctrl+Shift+Z", "Redo"],
  ]);

  const box = Object.assign(document.createElement("div"), { className: "corner-tools history" });
  stage.onDraw.add(() => {
    const [plot] = stage.plots.values();
    const [back, forth] = [session.undos.length > 0, session.redos.length > 0];
    if (!plot || !(back || forth)) return;
    render(
      html`${toolButton("Undo", "Ctrl+Z", UNDO, undo, back)}${toolButton("Redo", "Ctrl+Shift+Z", REDO, redo, forth)}`,
      box,
    );
    if (box.parentNode !== plot.tools) plot.tools.prepend(box);
  });
}
