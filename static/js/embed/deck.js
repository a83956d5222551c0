// Shares a presenter's clicker with a reveal.js deck. Once a frame has the focus, its parent gets no keys.
/** @import { Embedded } from "./embedded.js" */
import { taken } from "../figure/keys.js";

/** @type {Record<string, 1 | -1>} */
const WAYS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };

/** @param {string} method of the deck's */
const ask = (method) => parent.postMessage(JSON.stringify({ method }), "*");

export class Deck {
  /** Whether the parent has shown itself to be a deck. */ present = false;

  /** @param {Embedded} embedded */
  constructor(embedded) {
    this.embedded = embedded;
    addEventListener("keydown", (event) => this.#key(event), { capture: true });
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || (data !== "slide:start" && data !== "slide:stop")) return;
      this.present = true;
      embedded.show(data === "slide:start");
    });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key } = event;
    if (parent === window || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (taken(event)) return;
    const way = WAYS[key];
    if (!this.present) {
      if (!key.startsWith("Page")) return;
      // These scroll an ordinary page. A deck that began before this frame had loaded still moves on.
      event.stopPropagation();
      return ask(way > 0 ? "next" : "prev");
    }
    if (key === "Escape") return parent.focus();
    if (key === "." || key === "b") return ask("togglePause");
    if (!way) return;
    event.preventDefault();
    event.stopPropagation();
    const { figure, options } = this.embedded;
    const { session } = figure.playback;
    const [first, last] = options.loop ?? [0, Number.POSITIVE_INFINITY];
    const done = way > 0 ? session.atEnd || session.index >= last : session.index <= first;
    if (session.moment && !done) return figure.playback.step(way);
    ask(way > 0 ? "next" : "prev");
    parent.focus();
  }
}
