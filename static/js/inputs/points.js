// The sidebar's data section, for an algorithm that takes points.
/** @import { Studio } from "../pages/studio.js" */
import { html, nothing } from "../../vendor/lit.js";
import { property } from "../draw/theme.js";
import { Presets } from "../sidebar/presets.js";
import { Editor } from "./editor.js";

/** @param {Studio} studio */
export function install(studio) {
  const { session } = studio;
  const editor = new Editor(studio.figure);
  const presets = new Presets(session, () => studio.render());
  studio.editor = editor;

  /** @param {Partial<Editor>} change */
  const choose = (change) => {
    Object.assign(editor, change);
    studio.render();
  };
  const classes = () =>
    editor.classes.length
      ? html`<div class="choices classes" role="group" aria-label="Class of new points">
          ${editor.classes.map(
            (
              label,
              i,
            ) => html`<button aria-pressed=${label === editor.label} @click=${() => choose({ label, tool: "add" })}>
              <i .style="background: var(${property(`c${i}`)})"></i>${label}</button>`,
          )}
        </div>`
      : nothing;
  const tools = () => html`<div class="choices" role="group" aria-label="Edit the points">
      <button aria-pressed=${editor.tool === "add"} title="Click to add a point; drag one to move it" @click=${() => choose({ tool: "add" })}>Add</button>
      <button aria-pressed=${editor.tool === "erase"} title="Click a point to remove it" @click=${() => choose({ tool: "erase" })}>Erase</button>
      <button @click=${() => editor.remove(() => true)}>Clear</button>
      <button ?disabled=${!session.undos.length} @click=${() => session.undo()}>Undo</button>
    </div>
    ${classes()}`;

  studio.add("data", 10, () => presets.view());
  studio.add("data", 20, tools);
  studio.add("data", 90, () => presets.settings());
}
