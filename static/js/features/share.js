// The Share button. Its dialog is fetched when first used.
/** @import { Studio } from "../pages/studio.js" */
import { html } from "../../vendor/lit.js";

/** @param {Studio} studio */
export function install(studio) {
  const share = async () => (await import("../share/dialog.js")).share(studio);
  studio.add(
    "actions",
    50,
    () => html`<button class="primary" aria-haspopup="dialog" @click=${share}>Share</button>`,
  );
}
