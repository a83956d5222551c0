// The Export menu. `export/offers.js` holds its entries.
/** @import { Offer } from "../export/offers.js" */
/** @import { Studio } from "../pages/studio.js" */
import { html, nothing } from "../../vendor/lit.js";
import { part } from "../boot.js";
import { offer, offers } from "../export/offers.js";
import { placeMenu } from "../pages/menu.js";
import { Problem } from "../run/server.js";

/** @param {Studio} studio */
export function install(studio) {
  const { figure } = studio;
  let trouble = "";

  const dialogs = () => import("../export/dialogs.js");
  /** @type {[string, string, () => Promise<void>][]} */
  const own = [
    ["Web page", "HTML: the player in one file, with no server", async () => (await dialogs()).page(figure)],
    [
      "Picture",
      "PNG: this step, sharp enough for print",
      async () => (await dialogs()).picture(figure, "png"),
    ],
    [
      "Vector picture",
      "SVG: this step, to scale or edit",
      async () => (await dialogs()).picture(figure, "svg"),
    ],
    ["Animation", "GIF: a range of steps, for slides", async () => (await dialogs()).animation(figure)],
  ];
  for (const [i, [label, hint, action]] of own.entries()) offer({ order: 10 * (i + 1), label, hint, action });

  /** @param {Offer} entry */
  async function take({ action }) {
    figure.playback.pause();
    part("#export-menu").hidePopover();
    trouble = "";
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      trouble = error.message;
      part("#export-menu").showPopover();
    }
    studio.render();
  }

  /** @param {Event} event */
  function place(event) {
    placeMenu(event);
    studio.render();
  }

  /** @param {Offer} entry */
  const item = (entry) =>
    html`<button @click=${() => take(entry)}><b>${entry.label}</b> <span class="hint">${entry.hint}</span></button>`;

  studio.add(
    "actions",
    40,
    () => html`<button popovertarget="export-menu" ?disabled=${figure.sessions.some(({ moment }) => !moment)}>Export</button>
      <div id="export-menu" class="menu" popover role="group" aria-label="Export" @beforetoggle=${place}>
        ${offers.filter((entry) => entry.when?.() ?? true).map(item)}
        ${trouble ? html`<p class="trouble" role="alert">${trouble}</p>` : nothing}
      </div>`,
  );
}
