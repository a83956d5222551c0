// The ways in for people's own data: a file dropped or picked, cells pasted, or points typed in a table.
/** @import { Studio } from "../pages/studio.js" */
/** @import { Importer } from "../tables/importer.js" */
/** @import { PointTable } from "../tables/point-table.js" */
import { html, nothing } from "../../vendor/lit.js";
import { acceptFiles } from "../inputs/arrivals.js";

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
  acceptFiles(bring);
}
