// Asks the server "why?", with one request in flight and the newest question waiting.
/** @import { Scene, Spec, Words } from "../types.js" */
/** @import { Spot } from "../figure/pointer.js" */
import { applyPatch, EMPTY } from "../run/patch.js";
import { Problem, post, unreachable } from "../run/server.js";

/**
 * @typedef {{spec: Spec, step: number, spot: Spot}} Question
 * @typedef {{question: Question, words: Words, scene: Scene}} Answer
 */

/** @param {Question} question */
const queryOf = ({ step, spot: { panel, x, y, row } }) =>
  new URLSearchParams({
    at: `${step}`,
    panel,
    ...(row === null ? { x: `${x}`, y: `${y}` } : { row: `${row}` }),
  }).toString();

/**
 * Whether two questions are about one thing: the same point, or the pointer on the same panel.
 * @param {Question} a
 * @param {Question} b
 */
const alike = (a, b) => a.spot.panel === b.spot.panel && a.spot.row === b.spot.row;

export class Asker {
  /** @type {Answer | null} The newest on the present subject. It may be a step or a move behind. */ answer =
    null;
  /** Whether a newer answer is on its way. */ busy = false;
  /** @type {Question | null} */ #question = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @param {Question | null} question */
  ask(question) {
    const before = this.#question;
    if (before?.spec === question?.spec && (!before || !question || queryOf(before) === queryOf(question)))
      return;
    this.#question = question;
    // The answer about the last spot stays until the next comes, so that it does not flicker on the way.
    if (!question) this.answer = null;
    if (question && !this.busy) this.#work();
    this.changed();
  }

  async #work() {
    this.busy = true;
    while (this.#question && this.busy) {
      const question = this.#question;
      const answer = await answerTo(question);
      this.busy = Boolean(this.#question) && question !== this.#question;
      if (this.#question && alike(question, this.#question)) this.answer = answer;
      this.changed();
    }
  }
}

/**
 * @param {Question} question
 * @returns {Promise<Answer | null>}
 */
async function answerTo(question) {
  const { row } = question.spot;
  try {
    const response = await post(`api/explain?${queryOf(question)}`, JSON.stringify(question.spec));
    const reply = await response.json().catch(() => {
      throw unreachable();
    });
    if (reply) return { question, words: reply.words, scene: applyPatch(EMPTY, reply) };
    if (row === null) return null;
    return {
      question,
      words: [`Point ${(row + 1).toLocaleString("en")} plays no part in this step.`],
      scene: EMPTY,
    };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const words = [
      error.passing ? "The server did not answer. Pick the point again in a moment." : error.message,
    ];
    return { question, words, scene: EMPTY };
  }
}
