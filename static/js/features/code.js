// "Show the code": the Python that is running, beside the figure.
/** @import { Studio } from "../pages/studio.js" */
/** @import { Listing } from "../sidebar/listing.js" */
import { html } from "../../vendor/lit.js";
import { KEYS } from "../figure/keys.js";
import { shortcuts } from "../figure/shortcuts.js";

/** @param {Studio} studio */
export function install(studio) {
  if (!studio.session.source.live) return;
  /** @type {Promise<Listing> | null} */
  let listing = null;
  const toggle = async () => {
    listing ??= import("../sidebar/listing.js").then(({ Listing }) => new Listing(studio));
    (await listing).toggle();
  };
  studio.add(
    "algorithm",
    50,
    () => html`<button title="The Python that is running (C)" @click=${toggle}>Show the code</button>`,
  );
  shortcuts(studio.figure, { c: toggle });
  KEYS.set("The code", [["C", "Show or hide it"]]);
}
