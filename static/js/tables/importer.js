// Takes a file as points, and hands them to the session.
/** @import { Studio } from "../pages/studio.js" */
/** @import { Reading } from "./preview.js" */
import { FileDialog } from "./file-dialog.js";
import { preview } from "./preview.js";
import { Scatter } from "./scatter.js";

const ROWS_SHOWN = 50;

/** @extends {FileDialog<Reading>} */
export class Importer extends FileDialog {
  scatter = new Scatter();
  /** @type {{columns: string[], why: string} | null} */ #standardized = null;

  /** @param {Studio} studio */
  constructor({ session }) {
    super({
      path: "api/tables",
      query: { algorithm: session.algorithm.id, rows: String(ROWS_SHOWN) },
      noun: "point",
      hint: "CSV, text or a workbook, of up to 100,000 rows.",
      example: "Hours   Mark\n2       51\n5       68",
      view: (reading) => preview(this, reading),
      size: ({ selection }) => selection.data?.points.length ?? 0,
      use: (reading) => this.#use(reading),
      shown: (reading) => this.scatter.show(reading?.selection.data ?? null, session.algorithm),
    });
    this.session = session;
  }

  /** Why the last file switched standardizing on, for as long as both stay. */
  get reminder() {
    const { data, params } = this.session.spec;
    return params.standardize && data.columns === this.#standardized?.columns ? this.#standardized?.why : "";
  }

  /** Why these columns will switch standardizing on, if they will. */
  get advice() {
    const uneven = this.reading?.selection.uneven;
    return uneven && "standardize" in this.session.algorithm.params.properties
      ? `${uneven} Standardizing is switched on, so that units do not decide the answer.`
      : "";
  }

  /** @param {Reading} reading */
  #use({ selection: { data } }) {
    if (!data) return;
    const why = this.advice;
    this.#standardized = why ? { columns: data.columns, why } : null;
    const { scenario, algorithm } = this.session;
    // A scenario's settings were made for its own points, and raw units suit few files.
    const defaults = Object.entries(algorithm.params.properties)
      .map(([name, schema]) => [name, schema.default])
      .filter(([name, value]) => scenario || (name === "standardize" && value));
    this.session.useData(data, { ...Object.fromEntries(defaults), ...(why ? { standardize: true } : {}) });
  }
}
