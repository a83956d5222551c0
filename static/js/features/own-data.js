// The ways in for people's own data: a file dropped or picked, cells pasted, or points typed in a table.
/** @import { Studio } from "../pages/studio.js" */
/** @import { Importer } from "../tables/importer.js" */
/** @import { PointTable } from "../tables/point-table.js" */
import { html, nothing } from "../../vendor/lit.js";

/** @param {Studio} studio */
export function install(studio) {
  const { editor, session } = studio;
  if (session.algorithm.input !== "points" || !editor) return;
  /** @type {Importer | null} */ let importer = null;
  /** @type {PointTable | null} */ let table = null;
  let showing = false;

  /** @param {Blob} [file] */
  const bring = async (file) => {
    const { Importer } = await import("../tables/importer.js");
    importer ??= new Importer(studio);
    importer.open(file);
  };
  const toggle = async () => {
    const { PointTable } = await import("../tables/point-table.js");
    table ??= new PointTable(editor, () => studio.render());
    showing = !showing;
    studio.render();
  };
  studio.add(
    "data",
    30,
    () => html`<div class="choices">
        <button aria-haspopup="dialog" title="A CSV file, a workbook, or cells from a spreadsheet" @click=${() => bring()}>Use my own data…</button>
        <button class="table-toggle" aria-expanded=${showing} title="Type or edit the points’ numbers" @click=${toggle}>Table</button>
      </div>
      ${importer?.reminder ? html`<p class="hint">${importer.reminder}</p>` : nothing}
      ${showing ? table?.view() : nothing}`,
  );
  acceptDrops(bring);
  acceptPastes(bring);
}

/** @param {(file: Blob) => void} bring */
function acceptDrops(bring) {
  const { classList } = document.body;
  /** @param {DragEvent} event */
  const hasFile = (event) => event.dataTransfer?.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    classList.add("dropping");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!hasFile(event)) return;
    event.preventDefault();
    bring(/** @type {DataTransfer} */ (event.dataTransfer).files[0]);
  });
}

/** @param {(file: Blob) => void} bring */
function acceptPastes(bring) {
  document.addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    if (!(target instanceof Element) || !clipboardData) return;
    const typing = target.closest("input[type=text], textarea, [contenteditable], dialog");
    if (typing && !target.closest(".point-table, .importer")) return;
    // A spreadsheet also offers a picture of the cells, so the text comes first.
    const text = clipboardData.getData("text/plain");
    const file = /[\t\r\n]/.test(text.trim()) ? new Blob([text]) : clipboardData.files[0];
    if (!file) return;
    event.preventDefault();
    bring(file);
  });
}
