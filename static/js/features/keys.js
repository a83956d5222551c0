// The list of keys.
/** @import { Studio } from "../pages/studio.js" */
import { html, render } from "../../vendor/lit.js";
import { ICONS } from "../figure/icons.js";
import { KEYS, letterKeys, listen } from "../figure/keys.js";

/** @param {[string, [string, string][]]} entry */
const topic = ([name, rows]) =>
  html`<section><h3>${name}</h3>
    <dl>${rows.map(([keys, use]) => html`<dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${use}</dd>`)}</dl>
  </section>`;

/** @param {Studio} studio */
export function install(studio) {
  const dialog = Object.assign(document.createElement("dialog"), {
    className: "key-list",
    ariaLabel: "Keys",
  });
  dialog.setAttribute("closedby", "any");
  const open = () => {
    render(
      html`<header><h2>Keys</h2>
          <button class="icon-button" aria-label="Close" @click=${() => dialog.close()}>${ICONS.close}</button>
        </header>
        <div class="topics">${[...KEYS].map(topic)}</div>
        <label class="control"><span>Single letters and signs act as shortcuts</span>
          <input type="checkbox" role="switch" checked @change=${() => (letterKeys.on = !letterKeys.on)} />
        </label>`,
      dialog,
    );
    dialog.showModal();
  };
  studio.add("dialogs", 70, () => dialog);
  studio.add(
    "actions",
    70,
    () =>
      html`<button class="icon-button roomy" aria-label="Keys" title="Keys (?)" @click=${open}>${ICONS.keyboard}</button>`,
  );
  listen(document, { "?": open });
}
