// The sidebar's data section, for an algorithm that takes a table of ratings.
/** @import { Studio } from "../pages/studio.js" */
/** @import { RatingsEditor } from "../ratings/editor.js" */
/** @import { RatingsImporter } from "../ratings/importer.js" */
import { html } from "../../vendor/lit.js";
import { offer } from "../export/offers.js";
import { Presets } from "../sidebar/presets.js";
import { acceptFiles } from "./arrivals.js";

/** @param {Studio} studio */
export function install(studio) {
  const { session } = studio;
  /** @type {RatingsEditor | null} */ let editor = null;
  /** @type {RatingsImporter | null} */ let importer = null;

  const edit = async () => {
    const { RatingsEditor } = await import("../ratings/editor.js");
    editor ??= new RatingsEditor(session);
    editor.open();
  };
  /** @param {Blob} [file] */
  const bring = async (file) => {
    const { RatingsImporter } = await import("../ratings/importer.js");
    importer ??= new RatingsImporter(session);
    editor?.dialog.close();
    importer.open(file);
  };
  const presets = () =>
    session.algorithm.datasets.map(
      ({ id, title, settings }) =>
        html`<button aria-pressed=${session.spec.data.preset === id} @click=${() => session.useData({ preset: id, ...settings })}>${title}</button>`,
    );
  studio.add(
    "data",
    10,
    () => html`<div class="choices" role="group" aria-label="Presets">${presets()}</div>
      <div class="choices">
        <button aria-haspopup="dialog" title="Type ratings, and add, rename or remove users and items" @click=${edit}>Edit the table…</button>
        <button aria-haspopup="dialog" title="A file of user, item, rating; or cells from a spreadsheet" @click=${() => bring()}>Use my ratings…</button>
      </div>`,
  );
  const sizes = new Presets(session, () => studio.render());
  studio.add("data", 90, () => sizes.settings("Ratings"));
  acceptFiles(bring);
  offer({
    order: 50,
    label: "Ratings and guesses",
    hint: "CSV: a row a cell; of a large table, one user’s",
    when: () => Boolean(session.moment),
    action: async () => (await import("../ratings/download.js")).saveGuesses(session),
  });
}
