// The editor's tools and classes, as buttons.
/** @import { Editor, Label, ToolName } from "./editor.js" */
import { html, nothing, svg } from "../../vendor/lit.js";
import { OUTLINES, shapeOf } from "../draw/glyph.js";
import { property } from "../draw/theme.js";

/** @type {[ToolName, string, string][]} */
const TOOLS = [
  ["ask", "Ask", "Pick a point to ask why, with no risk of changing the data"],
  ["add", "Add", "Click to add a point; drag one to move it"],
  ["spray", "Spray", "Drag to spray points"],
  ["erase", "Erase", "Click a point, or drag over many, to remove them"],
  ["relabel", "Relabel", "Click a point, or drag over many, to give them the chosen class"],
];

/**
 * A class's name, beside its shape in its colour.
 * @param {Editor} editor
 * @param {Label} label
 */
export function className({ classes }, label) {
  const group = classes.indexOf(label);
  const outline = OUTLINES[shapeOf(group)];
  return html`<svg class="glyph" viewBox="-1.6 -1.6 3.2 3.2" aria-hidden="true" fill="var(${property(`c${group}`)})">
    ${outline ? svg`<polygon points=${outline.join(" ")} />` : svg`<circle r="1" />`}</svg>${label}`;
}

/** @param {Editor} editor */
function classPicker(editor) {
  const { label: chosen, classes, tool } = editor;
  /** @param {Label} label */
  const choose = (label) => editor.choose({ label, tool: tool === "ask" || tool === "erase" ? "add" : tool });
  return html`<div class="choices classes" role="group" aria-label="Class to draw with">
    ${classes.map((label) => html`<button aria-pressed=${label === chosen} @click=${() => choose(label)}>${className(editor, label)}</button>`)}
  </div>`;
}

/** @param {Editor} editor */
export function toolbar(editor) {
  if (!editor.plot) return nothing;
  const labelled = editor.classes.length > 0;
  const tools = TOOLS.filter(([tool]) => labelled || tool !== "relabel");
  return html`<div class="choices edit-tools" role="group" aria-label="Edit the points">
      ${tools.map(
        ([tool, name, help]) =>
          html`<button aria-pressed=${editor.tool === tool} title=${help} @click=${() => editor.choose({ tool })}>${name}</button>`,
      )}
      <button title="Remove all the points" @click=${() => clear(editor)}>Clear</button>
    </div>
    ${labelled ? classPicker(editor) : nothing}`;
}

/** @param {Editor} editor */
function clear(editor) {
  editor.remove(() => true);
  if (editor.tool !== "spray") editor.choose({ tool: "add" });
}
