// The author's options, from their text in a link. `links.py` has checked them.
/** @import { Algorithm } from "../types.js" */

/** @param {string} text */
const names = (text) => text.split(",").filter(Boolean);

/**
 * The settings that the full page shows unfolded.
 * @param {Algorithm} algorithm
 */
export const primarySettings = ({ params }) =>
  Object.keys(params.properties).filter((name) => params.properties[name]["x-control"]?.primary);

/**
 * @param {Record<string, string>} given
 * @param {Algorithm} algorithm
 */
export function readOptions({ controls = "player", settings, panels = "", autoplay = "0", loop }, algorithm) {
  const [from, to] = (loop ?? "").split("-");
  return {
    controls,
    settings:
      settings === undefined ? (controls === "all" ? primarySettings(algorithm) : []) : names(settings),
    panels: names(panels),
    autoplay: !["0", "false"].includes(autoplay),
    loop: /** @type {[number, number] | null} */ (
      loop ? [Number(from), to === "end" ? Number.POSITIVE_INFINITY : Number(to)] : null
    ),
  };
}
