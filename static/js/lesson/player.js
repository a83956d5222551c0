// Puts the player in one of a lesson's figures.
/** @import { Block } from "./figures.js" */
import { boot, part } from "../boot.js";
import { allowEditing } from "../embed/editing.js";
import { Embedded } from "../embed/embedded.js";
import { playerKey } from "../figure/keys.js";
import { linkTo, TooLarge } from "../link.js";
import { recorded } from "../run/recorded.js";
import { server } from "../run/server.js";
import { Session } from "../run/session.js";

const source = boot.runs ? recorded(boot.runs) : server;

/**
 * Whether this key scrolls the page or drives the slides, wherever the focus is.
 * @param {KeyboardEvent} event
 */
const isPages = ({ key, shiftKey }) =>
  key.startsWith("Page") ||
  ("presenting" in document.documentElement.dataset && key.startsWith("Arrow") && !shiftKey);

/**
 * @param {HTMLElement} element
 * @param {Block} block
 */
export function mount(element, { spec, step, options, versus }) {
  const box = Object.assign(document.createElement("div"), { className: "in-page", tabIndex: -1 });
  part(".frame", element).replaceChildren(box);
  const session = new Session(boot.algorithms[spec.algorithm], source);
  const embedded = new Embedded(box, session, source.live ? options : { ...options, settings: "" }, versus);
  box.addEventListener("keydown", (event) => isPages(event) || playerKey(embedded.figure.playback, event));
  session.load(spec, { step });
  if (source.live) {
    allowEditing(embedded);
    offerPage(element, embedded);
  }
  embedded.figure.ready.then(() => element.toggleAttribute("data-ready", true));
  return embedded;
}

/**
 * A link to the full page, which follows the figure as it changes.
 * @param {HTMLElement} element
 * @param {Embedded} embedded
 */
function offerPage(element, { session, figure }) {
  const link = Object.assign(document.createElement("a"), { textContent: "Open in full", target: "_blank" });
  part("figcaption", element).append(link);
  const played = figure.playback.session;
  const update = async () => {
    try {
      link.href = await linkTo(session.spec, { step: played.target, versus: figure.comparison?.versus });
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      link.remove();
    }
  };
  played.watch((change) => change !== "progress" && !played.waiting && update());
}
