// What is said: the caption, the formula, and a note on the scenario, the ending or a problem.
/** @import { Remedy, Words } from "../types.js" */
/** @import { Session } from "../run/session.js" */
import { html, nothing } from "../../vendor/lit.js";
import { property } from "../draw/theme.js";
import { linkTo, TooLarge } from "../link.js";
import { listedData } from "../run/points.js";

/** @type {Record<string, string>} */
const ENDINGS = {
  converged: "Converged",
  finished: "Finished",
  limit: "Not finished",
  diverged: "Diverged",
  cycling: "Going in circles",
  error: "Something went wrong",
};

/** @type {Record<string, string>} */
const FATES = { diverged: "This run diverges.", cycling: "This run goes round in circles." };

/** @param {Words} parts */
export const words = (parts) =>
  parts.map((part) =>
    typeof part === "string" ? part : html`<b .style="color: var(${property(part[1], true)})">${part[0]}</b>`,
  );

/**
 * @param {Session} session
 * @param {Remedy} remedy
 * @param {HTMLButtonElement} button that says so, if it cannot be done
 */
async function apply(session, { algorithm, params, data, seed }, button) {
  const { spec } = session;
  if (algorithm && algorithm !== spec.algorithm) {
    const own = spec.data.preset ? spec.data : listedData(session);
    try {
      const link = await linkTo({ algorithm, params, data: data ?? own ?? {}, seed: seed ?? 0 });
      // A reader keeps their place in a lesson or a course page.
      open(link, window.top === window && !button.closest(".lesson") ? "_self" : "_blank");
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      button.setCustomValidity(error.message);
      button.reportValidity();
    }
  } else if (data || seed !== null) {
    const outdated = [...Object.keys(params), ...(data ? ["data"] : []), ...(seed === null ? [] : ["seed"])];
    const changed = {
      data: data ?? spec.data,
      seed: seed ?? spec.seed,
      params: { ...session.paramsAfter(outdated), ...params },
    };
    session.load({ ...spec, ...changed }, { step: "end" });
  } else {
    session.set(params);
  }
}

/** @param {Session} session */
function note(session) {
  const { problem, run, algorithm } = session;
  if (problem?.passing) return html`<div class="note trouble" role="alert"><p>${problem.message}</p></div>`;
  if (session.moment && session.atEnd && run?.end) {
    const { status, message, scene } = run.end;
    const remedies = session.source.live ? (scene?.remedies ?? []) : [];
    return html`<div class="note ending" data-status=${status}>
      <p><strong>${ENDINGS[status]}.</strong> ${message}</p>
      ${remedies.map((remedy) => html`<button @click=${(/** @type {any} */ event) => apply(session, remedy, event.currentTarget)}>${remedy.label}</button>`)}
    </div>`;
  }
  // Someone who has just changed a setting should not have to play the run through to learn this.
  const fate = session.moment && !session.scenario && FATES[run?.end?.status ?? ""];
  if (fate && run) {
    return html`<div class="note ending"><p><strong>${fate}</strong></p>
      <button @click=${() => session.seek(run.last)}>See how it ends</button></div>`;
  }
  const scenario = algorithm.scenarios.find(({ id }) => id === session.scenario);
  return scenario
    ? html`<div class="note"><p><strong>${scenario.title}.</strong> ${scenario.lesson}</p></div>`
    : nothing;
}

/** @param {Session} session */
function refusal({ problem, algorithm }) {
  if (!problem || problem.passing) return nothing;
  const setting = algorithm.params.properties[problem.field.split(".")[1]]?.title;
  const named = problem.kind === "refused" && problem.field.startsWith("params.") && setting;
  return named ? `${setting}: ${problem.message}` : problem.message;
}

/**
 * @param {{session: Session, playing: boolean}} player
 * @param {Node[]} formula
 */
export function narration({ session, playing }, formula) {
  const told = session.moment?.record.scene;
  return html`
    <div class="telling">
      <p class="caption" role="status" aria-live=${playing || session.dragging ? "off" : "polite"}>${told ? words(told.words) : refusal(session)}</p>
      <div class="formula">${formula}</div>
    </div>
    ${note(session)}`;
}
