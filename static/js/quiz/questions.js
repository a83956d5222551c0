// The questions that a run carries. Their Python twins are in `scene/questions.py`.
/** @import { Patch, Words } from "../types.js" */
/** @import { Timeline } from "../run/timeline.js" */

/** @typedef {{x: number, y: number, rx: number, ry: number}} Target */

/**
 * @typedef {object} Question
 * @property {number} at the step on which it is asked
 * @property {number} step the step that answers it
 * @property {Words} prompt
 * @property {Words} why
 * @property {string[]} keep
 * @property {string[]} secret
 * @property {Patch} marks
 * @property {Patch} shown
 * @property {number[] | null} window
 * @property {{words: Words, note: string}[]} [options]
 * @property {number} [answer]
 * @property {Target} [target]
 */

/** @typedef {number | [number, number] | null} Guess An option, a position, or none. */

/** @type {WeakMap<Timeline, {read: number, questions: Question[]}>} */
const found = new WeakMap();

/**
 * Those that have come so far.
 * @param {Timeline | null} run
 */
export function questionsOf(run) {
  if (!run) return [];
  const known = found.get(run) ?? { read: 0, questions: [] };
  found.set(run, known);
  for (; known.read < run.steps.length; known.read++) {
    const { index, scene } = run.steps[known.read];
    if (scene.question)
      known.questions.push({ ...scene.question, step: index, at: index - scene.question.lead });
  }
  return known.questions;
}

/**
 * Null for no guess.
 * @param {Question} question
 * @param {Guess} guess
 */
export function isRight({ answer, target }, guess) {
  if (guess === null) return null;
  if (typeof guess === "number" || !target) return guess === answer;
  return Math.hypot((guess[0] - target.x) / target.rx, (guess[1] - target.y) / target.ry) <= 1;
}

/**
 * Whether a link's options ask for the quiz.
 * @param {Record<string, string>} options
 */
export const wantsQuiz = ({ quiz = "0" }) => !["0", "false"].includes(quiz);
