import { html } from "../../vendor/lit.js";

/**
 * A 24 px line icon.
 * @param {string} path
 * @param {boolean} [filled]
 */
export const icon = (path, filled = false) =>
  html`<svg class="icon ${filled ? "filled" : ""}" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

export const ICONS = {
  play: icon("M8.5 5.5v13l10.5-6.5z", true),
  pause: icon("M7.5 6h2.5v12H7.5zM14 6h2.5v12H14z", true),
  next: icon("M9.5 6l6 6-6 6"),
  previous: icon("M14.5 6l-6 6 6 6"),
  nextIteration: icon("M6 6l6 6-6 6M13 6l6 6-6 6"),
  previousIteration: icon("M18 6l-6 6 6 6M11 6l-6 6 6 6"),
  restart: icon("M5 12a7 7 0 1 0 2.3-5.2M5 4v4.5h4.5"),
  event: icon("M7 20V5h10l-2.5 3.5L17 12H7"),
  dice: icon(
    "M7 4.5h10A2.5 2.5 0 0 1 19.5 7v10a2.5 2.5 0 0 1-2.5 2.5H7A2.5 2.5 0 0 1 4.5 17V7A2.5 2.5 0 0 1 7 4.5zM8.7 8.7h.1M12 12h.1M15.3 15.3h.1",
  ),
  turn: icon(
    "M12 4v8M16.5 9.6c2.7.7 4.5 2 4.5 3.4 0 2.2-4 4-9 4M7.5 9.6C4.8 10.3 3 11.6 3 13c0 1.5 1.8 2.8 4.5 3.5M14.5 14l-3 3 3 3",
  ),
  sun: icon(
    "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 3v1.5M12 19.5V21M3 12h1.5M19.5 12H21M5.6 5.6l1.1 1.1M17.3 17.3l1.1 1.1M5.6 18.4l1.1-1.1M17.3 6.7l1.1-1.1",
  ),
  moon: icon("M19.5 14.5a8 8 0 0 1-10-10 8 8 0 1 0 10 10z"),
  contrast: icon("M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M13.8 5v14M15.6 5.5v13M17.4 7v10M19 9v6"),
  keyboard: icon(
    "M4.5 6h15A1.5 1.5 0 0 1 21 7.5v9a1.5 1.5 0 0 1-1.5 1.5h-15A1.5 1.5 0 0 1 3 16.5v-9A1.5 1.5 0 0 1 4.5 6zM7.5 10h.1M12 10h.1M16.5 10h.1M8 14h8",
  ),
  close: icon("M6 6l12 12M18 6L6 18"),
};
