// The "Quiz me" switch. The address's `quiz` option is its state.
/** @import { Studio } from "../pages/studio.js" */
/** @import { Quiz } from "../quiz/quiz.js" */
import { html, nothing } from "../../vendor/lit.js";
import { KEYS } from "../figure/keys.js";
import { shortcuts } from "../figure/shortcuts.js";
import { questionsOf, wantsQuiz } from "../quiz/questions.js";

/** @param {Studio} studio */
export async function install(studio) {
  const { figure, session } = studio;
  /** @type {Quiz | null} */
  let quiz = null;
  // Once seen, it stays, so that the header does not shift from run to run.
  let seen = false;
  const on = () => wantsQuiz(studio.options);
  const offered = () => {
    seen ||= on() || questionsOf(session.run).length > 0;
    return seen && !figure.comparison;
  };

  const follow = async () => {
    if (on()) quiz ??= (await import("../quiz/quiz.js")).quizOf(figure);
    if (!quiz || quiz.on === on()) return;
    if (on()) quiz.start();
    else quiz.stop();
  };
  const toggle = async () => {
    if (on()) delete studio.options.quiz;
    else studio.options.quiz = "1";
    studio.render();
    await follow();
    if (on()) quiz?.focus();
  };

  studio.add("actions", 10, () =>
    offered()
      ? html`<button aria-pressed=${on()} title="Predict each step before you see it (Q)" @click=${toggle}>Quiz me</button>`
      : nothing,
  );
  session.watch((change) => change === "progress" && !seen && offered() && studio.render());
  studio.onRender.add(follow);
  shortcuts(figure, { q: () => offered() && toggle() });
  if (offered())
    KEYS.set("The quiz", [
      ["Q", "Quiz me, or stop"],
      ["1 2 3 4", "Choose that answer"],
      ["→ PageDown", "Reveal the answer"],
    ]);
  await follow();
}
