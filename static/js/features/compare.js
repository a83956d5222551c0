// The Compare button. All that it needs is fetched when it is first used.
/** @import { Studio } from "../pages/studio.js" */
import { html, nothing } from "../../vendor/lit.js";
import { part } from "../boot.js";
import { placeMenu } from "../pages/menu.js";

/** @param {Studio} studio */
export function install(studio) {
  /** @type {() => unknown} */
  let menu = () => nothing;
  /** @param {ToggleEvent} event */
  const toggled = async (event) => {
    placeMenu(event);
    if (event.newState !== "open") return;
    const comparing = (await import("../compare/studio.js")).comparing(studio);
    menu = () => comparing.menu(() => part("#compare-menu").hidePopover());
    studio.render();
    comparing.fetch();
  };
  studio.add(
    "actions",
    20,
    () => html`<button popovertarget="compare-menu" title="Two runs side by side, on the same points">Compare</button>
      <div id="compare-menu" class="menu" popover role="group" aria-label="Compare" @beforetoggle=${toggled}>${menu()}</div>`,
  );
}
