// The player's buttons and timeline.
/** @import { Playback } from "../run/playback.js" */
/** @import { Timeline } from "../run/timeline.js" */
import { html, live, nothing } from "../../vendor/lit.js";
import { SPEEDS } from "../run/playback.js";
import { linesOf } from "../sidebar/pseudocode.js";
import { ICONS } from "./icons.js";

/** @param {number} value */
const whole = (value) => (value < 1000 ? String(value) : value.toLocaleString("en"));

/** @type {WeakMap<Timeline, {last: number, path: string}>} */
const ticked = new WeakMap();

/**
 * A tick for each event, on a strip 300 wide.
 * @param {Timeline} run
 */
function eventTicks(run) {
  if (ticked.get(run)?.last !== run.last) {
    const places = new Set(run.events.map((event) => Math.round((300 * event.index) / (run.last || 1))));
    ticked.set(run, { last: run.last, path: [...places].map((x) => `M${x} 0v1`).join("") });
  }
  return ticked.get(run)?.path;
}

/**
 * Unavailable buttons stay focusable, so that reaching the last step does not drop the keyboard's place.
 * @param {string} label
 * @param {unknown} picture
 * @param {() => void} action
 * @param {{off?: boolean, kind?: string, hint?: string}} options
 */
const button = (label, picture, action, { off = false, kind = "", hint = label }) =>
  html`<button class="icon-button ${kind}" aria-label=${label} title=${hint} aria-disabled=${off}
    @click=${() => off || action()}>${picture}</button>`;

/**
 * How far a run has come, as in "Iteration 3 of 5".
 * @param {import("../run/session.js").Session} session
 * @param {boolean} [blind] whether its length is a secret
 */
export function progressOf({ algorithm, moment, run }, blind = false) {
  if (!moment) return "";
  const { iteration } = moment.record;
  const total = blind ? 0 : run?.end?.scene?.iterations;
  return iteration
    ? `${algorithm.unit} ${whole(iteration)}${total && total >= iteration ? ` of ${whole(total)}` : ""}`
    : "Start";
}

/** @param {Playback} playback */
export function transport(playback) {
  const { session, playing } = playback;
  const { run, index, moment, algorithm } = session;
  const last = Math.max(0, run?.last ?? 0);
  const [first, done] = [!moment || index === 0, !moment || index >= last];
  const ahead = playback.blind || !moment ? null : run;
  const place = progressOf(session, playback.blind);
  const coming = ahead && !done ? ahead.steps[ahead.placeOf(index) + 1]?.phase : undefined;
  const next = linesOf(session).find((line) => coming && line.phases.includes(coming))?.text;
  const event = playback.event(1);
  const unit = algorithm.unit.toLowerCase();
  /** @type {(event: Event) => number} */
  const chosen = (event) => Number(/** @type {HTMLInputElement} */ (event.target).value);
  return html`
    <div class="transport-buttons">
      ${button("Restart", ICONS.restart, () => playback.seek(0), { off: first, kind: "extra", hint: "Back to the same start (Home)" })}
      ${button("Previous iteration", ICONS.previousIteration, () => playback.iterate(-1), { off: first, kind: "extra", hint: `Previous ${unit} (Shift+←)` })}
      ${button("Previous step", ICONS.previous, () => playback.step(-1), { off: first, hint: "Previous step (←)" })}
      ${button(playing ? "Pause" : "Play", playing ? ICONS.pause : ICONS.play, () => playback.toggle(), { off: !moment, kind: "play" })}
      ${button("Next step", ICONS.next, () => playback.step(1), { off: done, hint: `${next ? `Next: ${next}` : "Next step"} (→)` })}
      ${button("Next iteration", ICONS.nextIteration, () => playback.iterate(1), { off: done, kind: "extra", hint: `Next ${unit} (Shift+→)` })}
      ${button("Next event", ICONS.event, () => playback.jump(1), { off: ahead ? !event : !moment, kind: "extra", hint: !ahead ? "Next event (E)" : event ? `Jump to: ${event.scene.event} (E)` : "No more events" })}
    </div>
    <div class="timeline">
      <svg viewBox="0 0 300 1" preserveAspectRatio="none" aria-hidden="true"><path d=${(ahead && eventTicks(ahead)) || ""} /></svg>
      <input type="range" aria-label="Step" min="0" max=${last} .value=${live(String(index))} ?disabled=${!moment}
        aria-valuetext="Step ${index} of ${last}, ${place}" .style="--filled: ${index / (last || 1)}"
        @input=${(/** @type {Event} */ e) => playback.seek(chosen(e))} />
      <span class="coming">${next ? `Next: ${next}` : moment && session.atEnd ? playback.sequel : ""}</span>
    </div>
    <span class="place">${place}
      ${run?.end?.thinned ? html`<small title="Play skips some steps of this long run.${session.source.live ? " The timeline reaches every one." : ""}">Some steps skipped</small>` : nothing}
    </span>
    <select class="speed" aria-label="Speed" @change=${(/** @type {Event} */ e) => playback.setSpeed(chosen(e))}>
      ${SPEEDS.map((speed) => html`<option value=${speed} .selected=${speed === playback.speed}>${speed}×</option>`)}
    </select>
    ${session.source.live ? button("New seed", ICONS.dice, () => session.reseed(), { kind: "extra reseed", hint: "Restart from a new random seed" }) : nothing}`;
}
