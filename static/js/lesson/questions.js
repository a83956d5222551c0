// An author's own questions. A wrong choice gets its reply and another try; the right one, the reason.
import { part } from "../boot.js";
import { progress, remember } from "./progress.js";

class Question {
  /** @type {number[]} */ picks = [];

  /** @param {Element} element */
  constructor(element) {
    this.element = element;
    this.buttons = [...element.querySelectorAll("button")];
    this.right = this.buttons.findIndex((button) => "right" in button.dataset);
    /** Its words, so that an answer does not outlive an edit of the question. */
    this.key = [part(".prompt", element), ...this.buttons]
      .map((words) => words.textContent?.trim())
      .join("|");
  }

  get answered() {
    return this.picks.includes(this.right);
  }

  render() {
    const replies = [...part(".verdict", this.element).children];
    for (const [place, button] of this.buttons.entries()) {
      const picked = this.picks.includes(place);
      button.dataset.state = !picked ? "" : place === this.right ? "right" : "wrong";
      button.ariaDisabled = String(this.answered && !picked);
      replies[place].toggleAttribute("hidden", place !== this.picks.at(-1));
      replies[place].className = button.dataset.state;
    }
  }
}

export class Questions {
  /** @type {Record<string, number[]>} This person's own picks. */ #kept;
  #aside = false;

  /**
   * @param {HTMLElement} article
   * @param {HTMLElement} score
   * @param {string} [id] the lesson's, if its answers are to be kept
   */
  constructor(article, score, id) {
    this.all = [...article.querySelectorAll(".question")].map((element) => new Question(element));
    this.score = score;
    this.id = id;
    this.#kept = (id && progress()[id]?.picks) || {};
    for (const question of this.all) {
      for (const [place, button] of question.buttons.entries())
        button.addEventListener("click", () => this.#pick(question, place));
    }
    this.setAside(false);
  }

  /**
   * Shows the answer to a hall.
   * @param {Element} element
   * @returns {boolean} whether there was an answer still to show
   */
  reveal(element) {
    const question = this.all.find((question) => question.element === element);
    if (!question || question.answered) return false;
    this.#pick(question, question.right);
    return true;
  }

  /**
   * A hall must not see the lecturer's own answers, and what it picks is not kept.
   * @param {boolean} aside
   */
  setAside(aside) {
    this.#aside = aside;
    for (const question of this.all) question.picks = (!aside && this.#kept[question.key]) || [];
    this.#changed();
  }

  /**
   * @param {Question} question
   * @param {number} place
   */
  #pick(question, place) {
    if (question.answered && !question.picks.includes(place)) return;
    question.picks = [...question.picks, place];
    this.#changed();
  }

  #changed() {
    const { all, id } = this;
    for (const question of all) question.render();
    if (this.#aside) return;
    const answered = all.filter((question) => question.answered).length;
    this.#kept = Object.fromEntries(all.map(({ key, picks }) => [key, picks]));
    if (id) remember(id, { picks: this.#kept, answered: answered === all.length });
    if (!all.length) return;
    const first = all.filter(({ picks, right }) => picks[0] === right).length;
    const again = Object.assign(document.createElement("button"), { textContent: "Clear my answers" });
    again.addEventListener("click", () => {
      this.#kept = {};
      this.setAside(false);
      all[0].buttons[0].focus();
    });
    this.score.classList.toggle("complete", answered === all.length);
    this.score.replaceChildren(
      answered === all.length
        ? `Lesson complete: ${first} of ${all.length} right first time.`
        : `Questions answered: ${answered} of ${all.length}.`,
      ...(answered ? [again] : []),
    );
  }
}
