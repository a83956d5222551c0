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
      await settled(session);
    }
    if (index !== null) embedded.figure.playback.seek(index);
    if (playing !== undefined) embedded.setPlaying(Boolean(playing));
  },

  "mlsteps:step"(embedded, { by = 1, to }) {
    const { session } = embedded;
    if (!Number.isInteger(by)) throw new Misuse("`by` is a whole number of steps.");
    const index = to === undefined ? session.index + by : checkedStep(to);
    embedded.setPlaying(false);
    session.seek(index, Math.abs(index - session.index) === 1 ? "step" : "seek");
  },
};

/** @param {Embedded} embedded */
function stateOf({ session, figure }) {
  const { spec, problem, moment, run } = session;
  if (problem) return { type: "mlsteps:error", message: problem.message, field: problem.field };
  const { index: step, phase, caption, state, metrics } = moment?.record ?? {};
  const { status, result } = run?.end ?? {};
  const { playing } = figure.playback;
  return {
    type: "mlsteps:state",
    spec,
    step,
    last: run?.last,
    playing,
    phase,
    caption,
    state,
    metrics,
    status,
    result,
  };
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
      await settled(embedded.session);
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
