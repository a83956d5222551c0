// Presenting, for the full page and for a lesson: full screen, type for the back row, and a clicker's keys.
/** @import { Playback } from "../run/playback.js" */
/** @import { Press } from "./clicker.js" */
import { html, nothing } from "../../vendor/lit.js";
import { ICONS } from "../figure/icons.js";
import { listen } from "../figure/keys.js";

/** The plots' scale on a screen of 1440 by 810. On any other, type takes the same share of the screen. */
const SCALE = 1.45;

const root = document.documentElement;

function resize() {
  const share = Math.min(Math.sqrt((innerWidth * innerHeight) / (1440 * 810)), innerHeight / 810);
  root.style.setProperty("--hall-scale", Math.max(1, SCALE * share).toFixed(2));
}

/**
 * @typedef {object} Talk What is being presented.
 * @property {(way: 1 | -1, press: Press) => void} go
 * @property {() => Playback | undefined} playback of the figure on the screen
 * @property {(on: boolean) => () => void} changing called before the styles change; what it gives, after
 * @property {() => void} changed draws the page again
 * @property {() => HTMLElement | null} home takes the focus afterwards
 * @property {() => void} [entered]
 */

export class Presenting {
  #blank = false;

  /** @param {Talk} talk */
  constructor(talk) {
    this.talk = talk;
    const when = () => this.on;
    /** @type {(way: 1 | -1) => (event: KeyboardEvent) => void} */
    const click = (way) => (event) => {
      const far = this.#blank;
      if (far) this.#cover(false);
      talk.go(way, { held: event.repeat, far });
    };
    const resume = () => {
      this.enter();
      talk.playback()?.toggle();
    };
    // F5 would otherwise reload the page in the middle of a lecture, whatever has the focus.
    listen(
      document,
      { F5: () => (this.on ? resume() : this.enter()), p: () => (this.on ? this.leave() : this.enter()) },
      { always: ["F5"] },
    );
    const blank = () => this.#cover(!this.#blank);
    listen(root, { PageDown: click(1), PageUp: click(-1), b: blank, B: blank, ".": blank }, { when });
    // Last of all, so that whatever else Escape can close is closed first.
    listen(window, { Escape: () => (this.#blank ? this.#cover(false) : this.leave()) }, { when });
    document.addEventListener(
      "fullscreenchange",
      () => this.on && !document.fullscreenElement && this.leave(),
    );
    addEventListener("resize", () => this.on && resize());
  }

  get on() {
    return "presenting" in root.dataset;
  }

  /** @param {boolean} wanted */
  show(wanted) {
    const after = wanted === this.on ? undefined : this.talk.changing(wanted);
    root.toggleAttribute("data-presenting", wanted);
    this.#blank = false;
    resize();
    after?.();
    this.talk.changed();
  }

  enter() {
    this.show(true);
    this.talk.entered?.();
    root.requestFullscreen?.().catch(() => {}); // a frame may not allow it, and the mode works without
  }

  leave() {
    this.show(false);
    if (document.fullscreenElement) document.exitFullscreen();
    this.talk.home()?.focus({ preventScroll: true });
  }

  leaveButton() {
    return html`<button class="icon-button leave" aria-label="Stop presenting" title="Stop presenting (Escape)" @click=${() => this.leave()}>${ICONS.close}</button>`;
  }

  cover() {
    return this.#blank
      ? html`<button class="blank" aria-label="The screen is blank. Show it again" @click=${() => this.#cover(false)}></button>`
      : nothing;
  }

  /** @param {boolean} wanted */
  #cover(wanted) {
    this.#blank = wanted;
    if (wanted) this.talk.playback()?.pause();
    this.talk.changed();
  }
}
