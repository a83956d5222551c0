// Predict, then reveal: stops a figure before a step, asks what will happen, and then shows it.
/** @import { Picture } from "../types.js" */
/** @import { Figure } from "../figure/figure.js" */
/** @import { Change } from "../run/session.js" */
/** @import { Timeline } from "../run/timeline.js" */
/** @import { Guess, Question } from "./questions.js" */
import { nothing, render } from "../../vendor/lit.js";
import { shortcuts } from "../figure/shortcuts.js";
import { Aim } from "./aim.js";
import { asking, resting, revealing } from "./card.js";
import { guessMarks, joined, sifted } from "./pictures.js";
import { isRight, questionsOf } from "./questions.js";

/** @type {WeakMap<Figure, Quiz>} */
const quizzes = new WeakMap();

/** @param {Figure} figure */
export function quizOf(figure) {
  const quiz = quizzes.get(figure) ?? new Quiz(figure);
  quizzes.set(figure, quiz);
  return quiz;
}

export class Quiz {
  on = false;
  /** Whether to ask only one question. */ once = false;
  element = Object.assign(document.createElement("div"), { className: "quiz", hidden: true });
  /** It is always on the page, or its first words would be missed. */
  #voice = Object.assign(document.createElement("p"), { className: "unseen", ariaLive: "polite" });
  /** @type {WeakMap<Timeline, Map<Question, Guess>>} */ #guesses = new WeakMap();
  /** @type {Question | null} */ #open = null;
  /** @type {Question | null} The one that the plot and the voice were last set for. */ #shown = null;
  /** @type {number | null} The step at which the quiz began. */ #began = null;
  /** Whether to ask as soon as there is a run. */ #owed = false;
  #loading = false;
  #moving = false;
  #index = 0;

  /** @param {Figure} figure */
  constructor(figure) {
    const { session, stage, narration, element } = figure;
    this.figure = figure;
    this.aim = new Aim(this);
    narration.prepend(this.element);
    element.append(this.#voice);
    stage.screen = (picture) => this.#screen(picture);
    stage.onDraw.add(() => {
      for (const [id, plot] of stage.plots)
        plot.element.classList.toggle("covered", this.isOpen && !stage.picture[id]?.length);
    });
    session.watch((change) => this.on && !this.#moving && this.#follow(change));
    /** @param {number} i */
    const choose = (i) => () => Boolean(this.open?.options?.[i]) && this.answer(i);
    shortcuts(figure, Object.fromEntries([0, 1, 2, 3].map((i) => [i + 1, choose(i)])));
  }

  /**
   * Asks the first question at or after the session's step, as soon as its run is here.
   * @param {{once?: boolean}} [options]
   */
  start({ once = false } = {}) {
    this.on = this.#owed = true;
    this.once = once;
    this.#began = null;
    this.#guesses = new WeakMap();
    this.#follow("progress");
  }

  stop() {
    this.on = false;
    this.#open = null;
    if (this.figure.session.waiting) this.#render();
    else this.#go(this.figure.session.index, "seek");
  }

  /** They are asked on the main plot, so a figure without it has none. */
  get questions() {
    const { session, stage } = this.figure;
    const all = this.on && stage.plots.has("data") ? questionsOf(session.run) : [];
    if (!this.once) return all;
    const one = all.find(({ at }) => at >= (this.#began ?? session.index)) ?? (session.run?.end && all[0]);
    return one ? [one] : [];
  }

  /** This run's. A question that was skipped has null. */
  get guesses() {
    const { run } = this.figure.session;
    const guesses = (run && this.#guesses.get(run)) ?? new Map();
    if (run) this.#guesses.set(run, guesses);
    return /** @type {Map<Question, Guess>} */ (guesses);
  }

  /** The question that is waiting for an answer. */
  get open() {
    const { index, waiting, moment } = this.figure.session;
    return moment && !waiting && this.#open?.at === index ? this.#open : null;
  }

  get isOpen() {
    return Boolean(this.open);
  }

  /** The question whose answer is showing. */
  get revealed() {
    const { index, waiting, moment } = this.figure.session;
    if (!moment || waiting || this.open) return null;
    return this.questions.find((question) => question.step === index && this.guesses.has(question)) ?? null;
  }

  /** The next that has not been asked, or else the first. */
  get upcoming() {
    const left = this.questions.filter((question) => !this.guesses.has(question));
    return left.find(({ at }) => at >= this.figure.session.index) ?? left.at(0);
  }

  /** On the step before a question, too, the name of the next step would be its answer. */
  get #blind() {
    const { index } = this.figure.session;
    const near = this.questions.some((q) => q.at === index && q.step === index + 1 && !this.guesses.has(q));
    return this.isOpen || near;
  }

  next() {
    const { upcoming } = this;
    if (upcoming && !this.figure.session.waiting) this.#ask(upcoming, "seek");
  }

  again() {
    this.guesses.clear();
    if (!this.figure.session.waiting) this.#ask(this.questions[0], "seek");
  }

  /** @param {Guess} guess */
  answer(guess) {
    if (this.open) this.#reveal(this.open, guess);
  }

  /** Brings the keyboard to the question. */
  focus() {
    /** @type {HTMLElement | null} */ (this.element.querySelector(".quiz-words, button"))?.focus({
      preventScroll: true,
    });
  }

  /** @param {string} text for a screen reader */
  say(text) {
    if (this.#voice.textContent !== text) this.#voice.textContent = text;
  }

  /**
   * A step forward stops at a question, and reveals one that is open. A jump along the timeline does neither.
   * The session has already moved, but nothing is drawn before the next frame.
   * @param {Change} change
   */
  #follow(change) {
    const { index, run, waiting, moment } = this.figure.session;
    const [from, open] = [this.#index, this.#open];
    this.#index = index;
    this.#loading ||= change === "load";
    if (change === "step" && index > from && !waiting) {
      if (open) return this.#reveal(open, null);
      const unanswered = this.questions.filter((question) => (this.guesses.get(question) ?? null) === null);
      const passed = unanswered.find(({ at }) => from <= at && at < index);
      if (passed) return this.#ask(passed, "step");
    }
    if (change !== "progress") this.#open = null;
    if (run && moment && !waiting) {
      this.#began ??= index;
      const { upcoming } = this;
      // A new situation's first picture may itself give the answer away.
      const due = this.#owed
        ? upcoming && (upcoming.at >= index || run.end)
        : this.#loading && upcoming?.at === index;
      this.#loading = false;
      if (due || run.end) this.#owed = false;
      if (due && upcoming) return this.#ask(upcoming, "seek");
    }
    this.#render();
  }

  /**
   * @param {Question} question
   * @param {"step" | "seek"} how
   */
  #ask(question, how) {
    this.#open = question;
    this.#go(question.at, how);
  }

  /**
   * @param {Question} question
   * @param {Guess} guess
   */
  #reveal(question, guess) {
    this.guesses.set(question, guess);
    this.#open = null;
    this.#go(question.step, "step");
    const detail = { step: question.step, right: isRight(question, guess) };
    this.figure.element.dispatchEvent(new CustomEvent("mlsteps:answer", { detail, bubbles: true }));
  }

  /**
   * @param {number} index
   * @param {"step" | "seek"} how
   */
  #go(index, how) {
    const { session, playback } = this.figure;
    playback.pause();
    playback.blind = Boolean(this.#open);
    this.#index = index;
    this.#moving = true;
    session.seek(index, how);
    this.#moving = false;
    this.#render();
  }

  /** @param {Picture} picture */
  #screen(picture) {
    const { run, index } = this.figure.session;
    const [{ open, revealed }, data] = [this, run?.data ?? null];
    if (open) return joined(sifted(picture, open.keep, true), open.marks, data);
    const ahead = this.questions.filter((question) => question.step > index && !this.guesses.has(question));
    const secrets = ahead.flatMap(({ secret }) => secret);
    const seen = secrets.length ? sifted(picture, secrets, false) : picture;
    if (!revealed) return seen;
    const told = joined(seen, revealed.shown, data);
    return { ...told, data: [...told.data, ...guessMarks(revealed, this.guesses.get(revealed) ?? null)] };
  }

  #render() {
    const { element, figure, open, revealed } = this;
    const focused = element.contains(document.activeElement);
    const right = revealed && isRight(revealed, this.guesses.get(revealed) ?? null);
    const outcome = right === null ? "skipped" : right ? "right" : "wrong";
    element.hidden = !this.on;
    element.dataset.state = open ? "open" : revealed ? outcome : "idle";
    if (open) figure.element.dataset.asking = open.target ? "position" : "choice";
    else delete figure.element.dataset.asking;
    if (figure.playback.blind !== this.#blind) {
      figure.playback.blind = this.#blind;
      figure.render();
    }
    if (!open) this.aim.hide();
    this.#frame(open ?? revealed);
    const told = open ? asking(this, open) : revealed && revealing(this, revealed);
    render(told ?? (this.on ? resting(this) : nothing), element);
    if (focused && !element.contains(document.activeElement)) this.focus();
    const parts = element.querySelectorAll(".quiz-words, .quiz-why, .quiz-options button[aria-keyshortcuts]");
    this.say(
      [...parts].map((part, i) => (open && i ? `${i}: ${part.textContent}.` : part.textContent)).join(" "),
    );
  }

  /**
   * A question and its answer are seen through one window, which holds what is asked about.
   * @param {Question | null} question
   */
  #frame(question) {
    const plot = this.figure.stage.plots.get("data");
    if (!plot || question === this.#shown) return;
    if (question || this.#shown?.window) plot.fit();
    this.#shown = question;
    if (question?.window) {
      const [left, right, bottom, top] = question.window;
      plot.zoom = {
        x: { ...plot.panel.x, lo: left, hi: right },
        y: { ...plot.panel.y, lo: bottom, hi: top },
      };
    }
    this.figure.stage.draw();
  }
}
