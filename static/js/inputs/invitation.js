// On a plot that needs more points, says so where the next click should go.
/** @import { Editor } from "./editor.js" */
import { html, nothing, render } from "../../vendor/lit.js";
import { currentData } from "../run/points.js";
import { className } from "./toolbar.js";

/** @param {Editor} editor */
export function invite(editor) {
  const { session, stage } = editor;
  const card = Object.assign(document.createElement("div"), { className: "invitation" });
  const show = () => {
    const { plot } = editor;
    if (!plot || session.problem?.kind !== "needs-points") return card.remove();
    const data = currentData(session);
    const empty = !data?.x.length;
    const alone = data?.classes.length === 1 && data.classes[0] === editor.label;
    const other = alone ? editor.classes.find((label) => label !== editor.label) : undefined;
    const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
    const kind = editor.label === undefined ? nothing : html` of class ${className(editor, editor.label)}`;
    /** @param {string | number} label */
    const offer = (label) =>
      html`<button @click=${() => editor.choose({ label })}>Switch to ${className(editor, label)}</button>`;
    card.classList.toggle("empty", empty);
    render(
      other !== undefined
        ? html`<p>It needs a second class.</p>${offer(other)}`
        : html`<p>${verb} anywhere to add ${empty || editor.label !== undefined ? "a" : "another"} point${kind}</p>`,
      card,
    );
    if (card.parentNode !== plot.element) plot.element.append(card);
  };
  stage.onDraw.add(show);
  editor.watchers.add(show);
  show();
}
