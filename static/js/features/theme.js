/** @import { Studio } from "../pages/studio.js" */
import { KEYS, listen } from "../figure/keys.js";
import { themeSwitch } from "../theme-switch.js";

/** @param {Studio} studio */
export function install(studio) {
  const button = themeSwitch(() => {
    // A theme in the address would win again at the next reload.
    delete studio.options.theme;
    studio.render();
  });
  studio.add("actions", 60, () => button);
  listen(document, { t: () => button.click() });
  KEYS.set("The page", [
    ["T", "Light, dark or high contrast"],
    ["?", "This list"],
  ]);
}
