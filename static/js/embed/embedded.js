// A figure that fills a frame in someone else's page. Its session's source may be the server or a recording.
/** @import { At, Spec, Versus } from "../types.js" */
/** @import { Session } from "../run/session.js" */
import { html, nothing, render } from "../../vendor/lit.js";
import { badge, Comparison } from "../compare/comparison.js";
import { Figure } from "../figure/figure.js";
import { wantsQuiz } from "../quiz/questions.js";
import { quizOf } from "../quiz/quiz.js";
import { settings } from "../sidebar/settings.js";
import { Deck } from "./deck.js";
import { Fit } from "./fit.js";
import { answerParent } from "./messages.js";
import { readOptions } from "./options.js";

export class Embedded {
  /** @type {(() => unknown)[]} */ #views = [];
  /** @type {{spec: Spec, step: At, undos: number} | null} What the author chose. */ #opening = null;
  #bar = Object.assign(document.createElement("div"), { className: "embedded-bar" });
  #visible = false;
  /** Whether to play as soon as the figure can be seen. */ #owed = false;

  /**
   * Load the session afterwards.
   * @param {HTMLElement} element to fill. It takes the whole window, unless it has the class `in-page`
   * @param {Session} session
   * @param {Record<string, string>} [given] the author's options, as a link has them
   * @param {Versus | null} [versus] a second run, to show beside the session's
   */
  constructor(element, session, given = {}, versus = null) {
    this.element = element;
    this.session = session;
    this.versus = versus;
    /** All of them, for add-ons to read. */
    this.given = given;
    this.options = readOptions(given, session.algorithm);
    const { controls, panels, loop, autoplay } = this.options;
    const box = document.createElement("div");
    element.classList.add("embedded");
    element.dataset.controls = controls;
    element.append(box, this.#bar);

    // One of several figures in a page does not speak for the window, and the page gives it its keys.
    const alone = !element.classList.contains("in-page");
    if (alone) this.deck = new Deck(this);
    this.figure = new Figure(box, session, {
      keys: alone ? document : new EventTarget(),
      panels,
      // In a lesson, a handle that is drawn can be dragged.
      handles: alone ? controls === "all" : controls !== "none",
    });
    this.figure.playback.loop = loop;
    if (versus) new Comparison(this.figure).open(versus).watchers.add(() => this.render());
    this.fit = new Fit(element, this.figure, alone);
    if (alone) answerParent(this);

    // Play would reveal the first answer.
    const quiz = !versus && wantsQuiz(given);
    if (quiz) quizOf(this.figure).start({ once: given.quiz === "once" });
    this.#owed = autoplay && !quiz && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    new IntersectionObserver((entries) => this.show(Boolean(entries.at(-1)?.isIntersecting))).observe(
      element,
    );
    const played = this.figure.playback.session;
    played.watch((change) => {
      const step = played.target === "end" ? Number.POSITIVE_INFINITY : played.target;
      if (change === "load" && loop && (step < loop[0] || step > loop[1])) played.target = loop[0];
      if (change === "run") this.#open();
      if (change !== "progress") this.render();
    });
    this.render();
  }

  /**
   * Put a lit-html view beside the settings. It is rendered again whenever the session changes.
   * @param {() => unknown} view
   */
  add(view) {
    this.#views.push(view);
    this.render();
  }

  /**
   * A figure plays only while it can be seen, and goes on where it left off.
   * @param {boolean} visible
   */
  show(visible) {
    const { playback } = this.figure;
    this.#visible = visible;
    if (!visible) {
      this.#owed ||= playback.playing;
      playback.pause();
    } else if (this.#owed && this.session.moment) {
      this.#owed = false;
      playback.play();
    }
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.figure.playback.pause();
    this.#owed = playing;
    this.show(this.#visible);
  }

  #open() {
    const { session } = this;
    const played = this.figure.playback.session;
    if (this.#opening || played.waiting) return;
    this.#opening = { spec: session.spec, step: played.target, undos: session.undos.length };
    this.show(this.#visible);
  }

  #reset() {
    const { session } = this;
    if (!this.#opening) return;
    session.load(this.#opening.spec, { step: this.#opening.step });
    this.figure.comparison?.open(this.versus);
    session.undos.length = this.#opening.undos;
    this.render();
  }

  #settings() {
    const { sessions } = this.figure;
    const named = this.options.settings;
    if (!this.versus) return settings(this.session, named);
    return sessions.map((session, side) => {
      const { properties } = session.algorithm.params;
      const own = readOptions(this.given, session.algorithm).settings.filter((name) => name in properties);
      return own.length
        ? html`<div class="side-settings" role="group" aria-label="Settings of run ${side + 1}">${badge(side)}${settings(session, own)}</div>`
        : nothing;
    });
  }

  render() {
    const { session, options } = this;
    const changed = Boolean(this.#opening && session.undos.length > this.#opening.undos);
    const adjustable = options.settings.length > 0 || options.controls === "all";
    const resets = session.source.live && (adjustable || (changed && options.controls !== "none"));
    // Where settings show, the button keeps its place, so that a slider does not move during a drag.
    const reset = html`<button class="embedded-reset" aria-disabled=${!changed} title="Back to how this figure began"
      @click=${() => changed && this.#reset()}>Reset</button>`;
    render(
      html`${this.#settings()}${this.#views.map((view) => view())}${resets ? reset : nothing}`,
      this.#bar,
    );
  }
}
