// Answers the parent page's messages. They are listed in `docs/sharing.md`.
/** @import { Embedded } from "./embedded.js" */
/** @import { Session } from "../run/session.js" */

/** A message that makes no sense. */
class Misuse extends Error {}

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {any} step */
function checkedStep(step) {
  if (step === "end") return Number.POSITIVE_INFINITY;
  if (Number.isInteger(step) && step >= 0) return step;
  throw new Misuse('A step is a whole number from 0, or "end".');
}

/**
 * Done once the newest spec has its whole run, or a problem.
 * @param {Session} session
 * @returns {Promise<void>}
 */
const settled = (session) =>
  new Promise((resolve) => {
    const check = () => {
      if (session.waiting || !(session.problem || session.run?.end)) return;
      stop();
      resolve();
    };
    const stop = session.watch(check);
    check();
  });

/** @param {Embedded} embedded */
const allSettled = ({ figure }) => Promise.all(figure.sessions.map(settled));

/** @type {Record<string, (embedded: Embedded, message: any) => void | Promise<void>>} */
const ACTIONS = {
  "mlsteps:get": () => {},

  async "mlsteps:set"(embedded, { params = {}, data, seed, step, playing }) {
    const { session } = embedded;
    if (!isObject(params) || !(data === undefined || isObject(data)))
      throw new Misuse("`params` and `data` are objects, as in a spec.");
    const index = step === undefined ? null : checkedStep(step);
    const changes = [
      ...Object.keys(params),
      ...(data ? ["data"] : []),
      ...(seed === undefined ? [] : ["seed"]),
    ];
    if (changes.length) {
      const change = {
        params: { ...session.paramsAfter(changes), ...params },
        seed: seed ?? session.spec.seed,
      };
      if (data) session.load({ ...session.spec, ...change, data });
      else session.edit(change);
      await allSettled(embedded);
    }
    if (index !== null) embedded.figure.playback.seek(index);
    if (playing !== undefined) embedded.setPlaying(Boolean(playing));
  },

  "mlsteps:step"(embedded, { by = 1, to }) {
    const { session } = embedded.figure.playback;
    if (!Number.isInteger(by)) throw new Misuse("`by` is a whole number of steps.");
    const index = to === undefined ? session.index + by : checkedStep(to);
    embedded.setPlaying(false);
    session.seek(index, Math.abs(index - session.index) === 1 ? "step" : "seek");
  },
};

/** @param {Session} session */
function runOf({ spec, moment, run }) {
  const { index: step, phase, caption, state, metrics } = moment?.record ?? {};
  const { status, result } = run?.end ?? {};
  return { spec, step, last: run?.last, phase, caption, state, metrics, status, result };
}

/** @param {Embedded} embedded */
function stateOf({ figure: { sessions, playback } }) {
  const problem = sessions.find((session) => session.problem)?.problem;
  if (problem) return { type: "mlsteps:error", message: problem.message, field: problem.field };
  const [own, versus] = sessions.map(runOf);
  const shared = versus && { step: playback.session.index, last: playback.session.run?.last, versus };
  return { type: "mlsteps:state", ...own, playing: playback.playing, ...shared };
}

/** @param {Embedded} embedded */
export function answerParent(embedded) {
  if (parent === window) return;
  embedded.element.addEventListener("mlsteps:answer", (event) =>
    parent.postMessage({ type: event.type, .../** @type {CustomEvent} */ (event).detail }, "*"),
  );
  /** @param {any} message */
  const answer = async (message) => {
    try {
      if (!Object.hasOwn(ACTIONS, message.type))
        throw new Misuse(`There is no message ${message.type}. Send ${Object.keys(ACTIONS).join(", ")}.`);
      await allSettled(embedded);
      await ACTIONS[message.type](embedded, message);
      return stateOf(embedded);
    } catch (error) {
      if (!(error instanceof Misuse)) throw error;
      return { type: "mlsteps:error", message: error.message, field: "message" };
    }
  };
  // One at a time, so that a `set` and then a `get` come out in that order.
  let queue = Promise.resolve();
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data?.subject === "mlsteps.height") return embedded.fit.report();
    if (!String(data?.type).startsWith("mlsteps:")) return;
    queue = queue
      .then(async () => parent.postMessage({ ...(await answer(data)), id: data.id }, "*"))
      .catch(reportError);
  });
}
