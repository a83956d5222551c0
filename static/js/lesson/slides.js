// A lesson as slides. The clicker goes through a figure's steps, or shows an answer, and then on.
/** @import { Embedded } from "../embed/embedded.js" */
/** @import { Press } from "../present/clicker.js" */
/** @import { Figures } from "./figures.js" */
/** @import { Slide } from "./paging.js" */
/** @import { Questions } from "./questions.js" */
import { html, nothing, render } from "../../vendor/lit.js";
import { boot, part } from "../boot.js";
import { ICONS } from "../figure/icons.js";
import { listen } from "../figure/keys.js";
import { stepWithin } from "../present/clicker.js";
import { Presenting } from "../present/mode.js";
import { post } from "../run/server.js";
import { onLoopback } from "../share/parts.js";
import { slidesOf } from "./paging.js";

export class Slides {
  button = Object.assign(document.createElement("button"), {
    textContent: "Present",
    title: "As slides, for a hall (P or F5)",
  });
  /** @type {Slide[]} None while the lesson is a page. */ all = [];
  place = 0;
  #bar = Object.assign(document.createElement("div"), { className: "slide-bar" });
  /** @type {Embedded | null} The figure on this slide. */ #player = null;
  #title;
  /** The lesson's address as a QR code. */ #code = "";

  /**
   * @param {HTMLElement} article
   * @param {Figures} figures
   * @param {Questions} questions
   */
  constructor(article, figures, questions) {
    this.article = article;
    this.blocks = /** @type {HTMLElement[]} */ ([...article.children]);
    this.figures = figures;
    this.questions = questions;
    this.#title = part("h1", article).textContent;
    article.after(this.#bar);
    this.mode = new Presenting({
      go: (way, press) => this.go(way, press),
      playback: () => this.#player?.figure.playback,
      changing: (on) => this.#switch(on),
      changed: () => this.#render(),
      home: () => this.button,
    });
    this.button.addEventListener("click", () => this.mode.enter());
    const when = () => this.mode.on;
    /** @type {(way: 1 | -1) => (event: KeyboardEvent) => void} */
    const arrow = (way) => (event) => this.go(way, { held: event.repeat });
    listen(
      document.documentElement,
      {
        ArrowRight: arrow(1),
        ArrowLeft: arrow(-1),
        ArrowDown: () => this.show(this.place + 1),
        ArrowUp: () => this.show(this.place - 1),
        " ": () => (this.#figure() ? this.#player?.figure.playback.toggle() : this.go(1)),
      },
      { when },
    );
    article.addEventListener("mlsteps:show", ({ target }) => when() && this.show(this.#placeOf(target)));
    addEventListener("resize", () => when() && this.#deal(this.all[this.place]));
  }

  /** An address can open the slides, so that a reload after an edit keeps the place. */
  resume() {
    const query = new URLSearchParams(location.search);
    if (query.get("present") !== "1") return;
    this.mode.show(true);
    this.show(Math.min(this.all.length, Number(query.get("slide")) || 1) - 1);
  }

  /**
   * @param {1 | -1} way
   * @param {Press} [press]
   */
  go(way, press = {}) {
    const element = this.#figure();
    if (element) {
      if (!this.#player) return; // it is on its way, and a quick press must not pass it by
      const { step } = this.figures.blockOf(element);
      const opening = step === "end" ? Number.POSITIVE_INFINITY : (step ?? 0);
      const { figure, options } = this.#player;
      if (stepWithin(figure.playback, way, press, options.loop ?? [opening, Number.POSITIVE_INFINITY]))
        return;
    }
    if (press.held) return;
    if (way > 0 && this.all[this.place].blocks.some((block) => this.questions.reveal(block))) return;
    this.show(this.place + way);
  }

  /** @param {number} place */
  show(place) {
    const slide = this.all[place];
    if (!slide) return;
    this.place = place;
    for (const block of this.blocks) block.hidden = block !== slide.heading && !slide.blocks.includes(block);
    this.article.scrollTop = 0;
    this.#player = null;
    const element = this.#figure();
    if (element)
      this.figures.start(element).then((player) => {
        if (element === this.#figure()) this.#player = player;
      });
    // The next figure is ready by the time that it is wanted.
    const ahead = this.all.slice(place + 1).flatMap(({ blocks }) => blocks);
    const coming = ahead.find((block) => block.matches(".live"));
    if (coming) this.figures.start(coming);
    this.#address(`?present=1&slide=${place + 1}`);
    this.#render();
  }

  #figure() {
    return this.all[this.place]?.blocks.find((block) => block.matches(".live"));
  }

  /** @param {unknown} block */
  #placeOf(block) {
    const holds = (/** @type {HTMLElement | null} */ outer) =>
      block instanceof Node && outer?.contains(block);
    return Math.max(
      0,
      this.all.findIndex(({ heading, blocks }) => [heading, ...blocks].some(holds)),
    );
  }

  /** @param {Slide} here */
  #deal({ heading, blocks }) {
    // A figure on show would change the layout of what is being measured.
    for (const block of this.blocks) block.hidden = block.matches(".live");
    this.all = slidesOf(this.blocks, this.article.clientHeight);
    this.show(this.#placeOf(blocks[0] ?? heading));
  }

  /**
   * The slides open where the reader was, and the page where the slides were.
   * @param {boolean} on
   * @returns what is left to do once the styles have changed
   */
  #switch(on) {
    this.questions.setAside(on);
    if (on) {
      const heading = this.blocks.find((block) => block.getBoundingClientRect().bottom > 60) ?? null;
      if (!boot.runs && !onLoopback()) this.#fetchCode();
      return () => this.#deal({ heading, blocks: [] });
    }
    const { heading, blocks } = this.all[this.place];
    for (const block of this.blocks) block.hidden = false;
    this.all = [];
    this.#player = null;
    this.#address(location.pathname);
    return () => (this.place ? (blocks[0] ?? heading).scrollIntoView({ block: "center" }) : scrollTo(0, 0));
  }

  /** @param {string} address */
  #address(address) {
    try {
      history.replaceState(null, "", address);
    } catch {} // a sandboxed frame may not, and Safari allows only so many
  }

  async #fetchCode() {
    const reply = await post("api/qr", location.origin + location.pathname).catch(() => null);
    this.#code = (await reply?.json())?.image ?? "";
    this.#render();
  }

  #render() {
    const { mode, place, all } = this;
    const code = html`<p class="follow"><img src=${this.#code} alt="QR code of this lesson" />${location.host + decodeURI(location.pathname)}</p>`;
    const view = html`${place === 0 && this.#code ? code : nothing}
      ${all[place]?.heading?.matches("h1") ? nothing : html`<h1>${this.#title}</h1>`}
      <button class="icon-button" aria-label="Previous slide" title="Previous slide (↑)" aria-disabled=${place === 0} @click=${() => this.show(place - 1)}>${ICONS.previous}</button>
      <span aria-live="polite">${place + 1} of ${all.length}</span>
      <button class="icon-button" aria-label="Next slide" title="Next slide (↓)" aria-disabled=${place + 1 === all.length} @click=${() => this.show(place + 1)}>${ICONS.next}</button>
      ${mode.leaveButton()}${mode.cover()}`;
    render(mode.on ? view : nothing, this.#bar);
  }
}
