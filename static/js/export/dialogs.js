// The three things that the Export menu saves: a page, a picture and an animation.
/** @import { Figure } from "../figure/figure.js" */
/** @import { Session } from "../run/session.js" */
import { html, live, nothing } from "../../vendor/lit.js";
import { questionsOf } from "../quiz/questions.js";
import { Problem, post, unreachable } from "../run/server.js";
import { kindOf } from "../sidebar/schema.js";
import { Choice, Dialog, nameOf } from "./dialog.js";
import { gif, paceOf } from "./gif.js";
import { save } from "./save.js";
import { png, svg } from "./stills.js";

/** @param {Event} event */
const typed = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * Values to start from: the one that is set, and its neighbours.
 * @param {any} kind a parameter's schema
 * @param {any} value
 */
function suggested(kind, value) {
  if (kind.type === "boolean") return [false, true];
  if (kind.enum) return kind.enum;
  const [lo, hi] = kind.slider;
  const middle = typeof value === "number" ? value : (lo + hi) / 2;
  const stride = kind.type === "integer" ? Math.ceil((hi - lo) / 20) : (hi - lo) / 10;
  const near = [-2, -1, 1, 2]
    .map((by) => (kind.log ? middle * 2 ** by : middle + by * stride))
    .map((other) => (kind.type === "integer" ? Math.round(other) : Number(other.toPrecision(2))));
  return [...new Set([middle, ...near.filter((other) => other >= lo && other <= hi)])].sort((a, b) => a - b);
}

/**
 * The settings that a slider could move between, by name.
 * @param {Session} session
 */
function sweepable({ algorithm, spec }) {
  const seed = {
    title: "Random seed",
    enum: [0, 1, 2, 3].map((more) => ((spec.seed ?? 0) + more) % 2 ** 32),
  };
  const kinds = Object.entries(algorithm.params.properties).map(([name, schema]) => ({
    name,
    ...kindOf(schema),
  }));
  /** @param {any} kind */
  const applies = (kind) =>
    !kind.hidden &&
    Object.entries(kind.when ?? {}).every(([other, values]) => values.includes(spec.params[other]));
  const plain = kinds.filter(
    (kind) => applies(kind) && (kind.slider || kind.enum || kind.type === "boolean"),
  );
  return [...plain, { name: "seed", ...seed }];
}

/** @param {Figure} figure */
export function page(figure) {
  const { session, comparison, playback } = figure;
  let quiz = Boolean(figure.element.querySelector(".quiz:not([hidden])"));
  const kinds = sweepable(session);
  let [name, values] = ["", ""];
  /** @param {Event} event */
  const choose = (event) => {
    name = typed(event);
    const kind = kinds.find((other) => other.name === name);
    values = kind ? suggested(kind, session.spec.params[name]).join(", ") : "";
    dialog.render();
  };
  /** @param {Event} event */
  const type = (event) => {
    values = typed(event);
  };
  /** @param {AbortSignal} signal */
  const write = async (signal) => {
    const query = new URLSearchParams({ step: String(playback.session.target) });
    if (comparison?.panels.length) query.set("panels", comparison.panels.join());
    const { algorithm, params, seed } = figure.sessions[1]?.spec ?? {};
    const spec = comparison ? { ...session.spec, versus: { algorithm, params, seed } } : session.spec;
    if (name) query.set("sweep", `${name}=${values}`);
    if (quiz) query.set("quiz", "true");
    const response = await post(`api/export?${query}`, JSON.stringify(spec), signal);
    const file = await response.blob().catch(() => Promise.reject(unreachable()));
    save(file, `${nameOf(figure)}.html`);
  };
  const flip = () => {
    quiz = !quiz;
  };
  const asking = () =>
    html`<label>Quiz the reader <input type="checkbox" role="switch" .checked=${quiz} @change=${flip} /></label>`;
  const field = () =>
    html`<label>Its values <input type="text" spellcheck="false" .value=${live(values)} @input=${type} /></label>`;
  /** @type {Dialog} */
  const dialog = new Dialog(
    "Save a web page",
    () => html`<p>One file with ${comparison ? "both runs" : "this run"} and the player inside. It needs no server and no network, so you can
        upload it to a course page or send it by email. It opens at this step, and it holds your data.</p>
      <div class="fields">
        <label>Add a slider for${comparison ? " run 1’s" : ""} <select @change=${choose}><option value="">Nothing</option>
          ${kinds.map((kind) => html`<option value=${kind.name}>${kind.title}</option>`)}</select></label>
        ${name ? field() : nothing} ${!comparison && questionsOf(session.run).length ? asking() : nothing}
      </div>
      ${dialog.footer("Save page", write)}`,
  );
  dialog.open();
}

/**
 * @param {Figure} figure
 * @param {"png" | "svg"} format
 */
export function picture(figure, format) {
  const { session } = figure.playback;
  const choice = new Choice(figure);
  const write = async () =>
    save(await { png, svg }[format](figure, choice.panel), `${choice.name}-step-${session.index}.${format}`);
  /** @type {Dialog} */
  const dialog = new Dialog(
    "Save a picture",
    () => html`${choice.view(dialog)}${dialog.footer(`Save ${format.toUpperCase()}`, write)}`,
  );
  dialog.open();
}

/** @param {Figure} figure */
export function animation(figure) {
  const { run } = figure.playback.session;
  if (!run) return;
  const choice = new Choice(figure);
  const range = { from: "0", to: String(run.last) };
  let done = 0;

  const checked = () => {
    const [from, to] = [range.from, range.to].map((text) =>
      /^\s*\d+\s*$/.test(text) ? Number(text) : Number.NaN,
    );
    return from <= to && to <= run.last ? { from, to } : null;
  };
  /** @param {number} share */
  const progress = (share) => {
    done = share;
    dialog.render();
  };
  /** @param {AbortSignal} signal */
  const write = async (signal) => {
    const steps = checked();
    if (!steps) throw new Problem("refused", `Give two steps from 0 to ${run.last}, the earlier one first.`);
    progress(0);
    const file = await gif(figure, choice.panel, { ...steps, signal, progress });
    if (file) save(file, `${choice.name}-steps-${steps.from}-${steps.to}.gif`);
  };
  /** @type {(end: "from" | "to", label: string) => unknown} */
  const field = (end, label) => {
    /** @param {Event} event */
    const type = (event) => {
      range[end] = typed(event);
      dialog.render();
    };
    return html`<label>${label} <input type="text" class="step" inputmode="numeric" .value=${range[end]}
      ?disabled=${Boolean(dialog.work)} @input=${type} /></label>`;
  };
  const length = () => {
    const ends = checked();
    if (!ends) return "";
    const { steps, seconds } = paceOf(run, ends.from, ends.to);
    const some = steps.length <= ends.to - ends.from ? `, showing ${steps.length} of these steps` : "";
    return `About ${Math.round(seconds)} seconds${some}`;
  };
  /** @type {Dialog} */
  const dialog = new Dialog(
    "Save an animation",
    () => html`${choice.view(dialog)}
      <div class="fields">${field("from", "From step")}${field("to", "To step")}<span class="hint">${length()}</span></div>
      ${dialog.footer("Save GIF", write, done)}`,
  );
  dialog.open();
}
