// The quiz in words: the question, then the guess beside the truth; and between questions, the score.
/** @import { Guess, Question } from "./questions.js" */
/** @import { Quiz } from "./quiz.js" */
import { html, nothing } from "../../vendor/lit.js";
import { words } from "../figure/narration.js";
import { isRight } from "./questions.js";

/** @param {Quiz} quiz */
function score({ guesses, questions, once }) {
  const marked = questions.map((question) => isRight(question, guesses.get(question) ?? null));
  const [right, answered] = [marked.filter(Boolean).length, marked.filter((mark) => mark !== null).length];
  return answered && !once ? `${right} of ${answered} right` : "";
}

/**
 * @param {Quiz} quiz
 * @param {Question} question
 */
function standing(quiz, question) {
  const { questions, once } = quiz;
  const place = `Question ${questions.indexOf(question) + 1} of ${questions.length}`;
  return once
    ? nothing
    : html`<span class="quiz-standing"><span>${place}</span> <span>${score(quiz)}</span></span>`;
}

/** @param {Quiz} quiz */
function onward(quiz) {
  const { upcoming, guesses, once, figure } = quiz;
  const behind = upcoming && upcoming.at < figure.session.index;
  const label = once
    ? "Ask me"
    : behind
      ? "Earlier question"
      : guesses.size
        ? "Next question"
        : "First question";
  return upcoming
    ? html`<button class="primary" @click=${() => quiz.next()}>${label}</button>`
    : html`<button @click=${() => quiz.again()}>Try again</button>`;
}

/**
 * @param {Quiz} quiz
 * @param {Question} question
 */
export function asking(quiz, question) {
  const { aim } = quiz;
  const options = question.options?.map(
    (option, i) =>
      html`<button aria-keyshortcuts=${i + 1} @click=${() => quiz.answer(i)}>${words(option.words)}</button>`,
  );
  const keys = html`<button class="quiz-aim" @focus=${() => aim.move()} @blur=${() => aim.hide()}
    @keydown=${(/** @type {KeyboardEvent} */ event) => aim.key(event)}>Or aim with the arrow keys, and press Enter</button>`;
  return html`<p class="quiz-words" tabindex="-1">${words(question.prompt)}</p>
    <div class="quiz-row">
      <div class="quiz-options" role="group" aria-label="Your answer">${options ?? keys}</div>
      <div class="quiz-side">${standing(quiz, question)} <button @click=${() => quiz.answer(null)}>Skip</button></div>
    </div>`;
}

/**
 * @param {Quiz} quiz
 * @param {Question} question
 * @param {Guess} guess
 */
function verdict({ aim }, question, guess) {
  const { options = [], answer = 0, target } = question;
  const right = isRight(question, guess);
  const truth = target ? aim.named([target.x, target.y]) : words(options[answer].words);
  if (guess === null) return html`<strong>The answer:</strong> ${truth}.`;
  const lead = html`<strong>${right ? "Right." : "Not quite."}</strong>`;
  if (typeof guess !== "number" && target) {
    const gap = aim.gap(guess[0] - target.x, guess[1] - target.y);
    return html`${lead} You chose ${aim.named(guess)}, and the answer is ${truth}: ${gap}.`;
  }
  const chosen = options[Number(guess)];
  return right
    ? html`${lead} The answer is “${truth}”.`
    : html`${lead} You chose “${words(chosen.words)}”. ${chosen.note} The answer is “${truth}”.`;
}

/**
 * @param {Quiz} quiz
 * @param {Question} question
 */
export function revealing(quiz, question) {
  return html`<p class="quiz-words" tabindex="-1">${verdict(quiz, question, quiz.guesses.get(question) ?? null)}</p>
    <div class="quiz-row">
      <p class="quiz-why">${words(question.why)}</p>
      <div class="quiz-side">${standing(quiz, question)} ${onward(quiz)}</div>
    </div>`;
}

/** @param {Quiz} quiz */
export function resting(quiz) {
  const { run, waiting } = quiz.figure.session;
  if (!quiz.questions.length)
    return run?.end && !waiting ? html`<p><strong>Quiz.</strong> This run has nothing to ask.</p>` : nothing;
  const state = score(quiz) || (quiz.upcoming ? "Play stops to ask what happens next" : "No more to ask");
  return html`<p><strong>Quiz.</strong> ${state}.</p> ${onward(quiz)}`;
}
