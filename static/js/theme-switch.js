// The button that goes round the themes. `first-theme.js` brings the choice back on the next visit.
import { render } from "../vendor/lit.js";
import { ICONS } from "./figure/icons.js";

const THEMES = [
  { id: "light", name: "light", icon: ICONS.sun },
  { id: "dark", name: "dark", icon: ICONS.moon },
  { id: "contrast", name: "high contrast", icon: ICONS.contrast },
];

/** @param {() => void} [changed] */
export function themeSwitch(changed) {
  const { dataset } = document.documentElement;
  const button = Object.assign(document.createElement("button"), { className: "icon-button" });
  /** @param {number} ahead */
  const theme = (ahead) =>
    THEMES[(THEMES.findIndex(({ id }) => id === dataset.theme) + ahead) % THEMES.length];
  const show = () => {
    button.ariaLabel = button.title = `Theme: ${theme(0).name}. Change to ${theme(1).name}`;
    render(theme(0).icon, button);
  };
  button.addEventListener("click", () => {
    dataset.theme = theme(1).id;
    try {
      localStorage.setItem("mlsteps.theme", dataset.theme);
    } catch {} // a sandboxed frame has no storage
    show();
    changed?.();
  });
  show();
  return button;
}
