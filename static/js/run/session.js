// One figure's state: the spec, its run, and the step that is showing. Everything else watches this.
/** @import { Algorithm, At, Source, Spec } from "../types.js" */
import { Problem, unreachable } from "./server.js";
import { Timeline } from "./timeline.js";

/** A curve's axes come with the end of a run, so a new run waits this many ms for it before showing. */
const PATIENCE = 250;
const MOST_UNDOS = 200;

/**
 * @typedef {"load" | "edit" | "run" | "progress" | "step" | "seek" | "problem"} Change
 * load: another situation, with its own axes. edit: the spec changed, and its run is on the way.
 * run: that run is showing. progress: more of it came. step: a move to be tweened. seek: a jump.
 */

/** @typedef {{spec: Spec, scenario: string | null, target: At, change: "load" | "edit", rider: unknown}} Past */

export class Session {
  /** @type {Timeline | null} */ run = null;
  /** @type {Problem | null} */ problem = null;
  /** @type {At} Where the person is. A shorter run shows its last step, but this is kept. */ target = 0;
  /** @type {string | null} The scenario, while the spec is still exactly its own. */ scenario = null;
  /** Whether the newest spec's run is yet to show. */ waiting = false;
  /** Whether a drag is going on. */ dragging = false;
  /** @type {Past[]} */ undos = [];
  /** @type {Past[]} */ redos = [];
  /** @type {{get: () => any, set: (value: any) => void} | null} What is undone along with the spec. */
  rider = null;
  /** @type {Set<(change: Change) => void>} */ #watchers = new Set();
  /** @type {AbortController | null} */ #request = null;
  #previewing = false;
  #retries = 0;

  /**
   * @param {Algorithm} algorithm
   * @param {Source} source
   */
  constructor(algorithm, source) {
    this.algorithm = algorithm;
    this.source = source;
    /** @type {Spec} */
    this.spec = this.#filled(algorithm.scenarios[0].spec);
  }

  /**
   * @param {(change: Change) => void} watcher
   * @returns {() => void} stops watching
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /** @param {Change} change */
  #tell(change) {
    for (const watcher of this.#watchers) watcher(change);
  }

  get index() {
    const last = Math.max(0, this.run?.last ?? 0);
    return this.target === "end" ? last : Math.min(this.target, last);
  }

  /** The step that is showing. There is none while the run at hand would misrepresent the spec. */
  get moment() {
    const outdated = this.problem && (!this.problem.passing || this.run?.spec.data !== this.spec.data);
    return this.run && !outdated ? this.run.at(this.index) : null;
  }

  get atEnd() {
    return Boolean(this.run?.end) && this.index === this.run?.last;
  }

  /**
   * Go to another situation.
   * @param {Spec} spec
   * @param {{step?: At | null, scenario?: string | null}} [moment]
   */
  load(spec, { step = 0, scenario = null } = {}) {
    if (this.run || this.problem) this.remember("load");
    this.spec = this.#filled(spec);
    this.target = step ?? 0;
    this.scenario = scenario;
    this.dragging = false;
    this.#rerun("load");
  }

  /**
   * Change the spec and stay at this step. During a drag only this step is fetched; call `release` after.
   * @param {Partial<Spec>} change
   * @param {{drag?: boolean}} [options]
   */
  edit(change, { drag = false } = {}) {
    if (!this.dragging) this.remember("edit");
    this.spec = { ...this.spec, ...change };
    this.scenario = null;
    this.dragging = drag;
    if (!drag || !this.source.live) return this.#rerun("edit");
    this.waiting = true;
    // The request leaves first, so that the server works while the page does.
    if (!this.#previewing) this.#preview();
    this.#tell("edit");
  }

  release() {
    if (!this.dragging) return;
    this.dragging = false;
    this.#rerun("edit");
  }

  /**
   * @param {Record<string, any>} params
   * @param {{drag?: boolean}} [options]
   */
  set(params, options) {
    const changed = Object.keys(params).filter((name) => params[name] !== this.spec.params[name]);
    if (changed.length) this.edit({ params: { ...this.paramsAfter(changed), ...params } }, options);
  }

  /**
   * The parameters, with those that these changes outdate back at their defaults.
   * @param {string[]} changes parameters' names, "seed" or "data"
   */
  paramsAfter(changes) {
    const params = { ...this.spec.params };
    for (const [name, schema] of Object.entries(this.algorithm.params.properties)) {
      if (changes.some((change) => schema["x-control"]?.resetBy?.includes(change)))
        params[name] = schema.default;
    }
    return params;
  }

  /**
   * Other data altogether, as against an edit of this data.
   * @param {Spec["data"]} data
   * @param {Record<string, any>} [params]
   */
  useData(data, params = {}) {
    const spec = { ...this.spec, data, params: { ...this.paramsAfter(["data"]), ...params } };
    this.load(spec, { step: this.target === "end" ? "end" : 0 });
  }

  reseed() {
    this.target = 0;
    this.edit({ seed: ((this.spec.seed ?? 0) + 1) % 2 ** 32, params: this.paramsAfter(["seed"]) });
  }

  undo() {
    this.#travel(this.undos, this.redos);
  }

  redo() {
    this.#travel(this.redos, this.undos);
  }

  /**
   * @param {number} index
   * @param {"step" | "seek"} [how]
   */
  seek(index, how = "seek") {
    if (!this.run) return;
    const last = this.run.last;
    this.target = index >= last && last > 0 && this.run.end ? "end" : Math.max(0, Math.min(index, last));
    this.#tell(how);
    this.#fetchLeftOut();
  }

  /**
   * Show why there is nothing to run.
   * @param {Problem} problem
   */
  refuse(problem) {
    this.problem = problem;
    this.waiting = false;
    this.#tell("problem");
  }

  /** Stops any request, for a figure that is taken off the page. */
  close() {
    this.#request?.abort();
    this.#watchers.clear();
  }

  /** @param {Spec} spec */
  #filled(spec) {
    const defaults = Object.entries(this.algorithm.params.properties).map(([name, schema]) => [
      name,
      schema.default,
    ]);
    return { seed: 0, ...spec, params: { ...Object.fromEntries(defaults), ...spec.params } };
  }

  /**
   * @param {Past["change"]} change that is about to be made
   * @returns {Past}
   */
  #present(change) {
    return {
      spec: this.spec,
      scenario: this.scenario,
      target: this.target,
      change,
      rider: this.rider?.get(),
    };
  }

  /** @param {Past["change"]} change that is about to be made, and can be undone */
  remember(change) {
    this.undos = [...this.undos.slice(1 - MOST_UNDOS), this.#present(change)];
    this.redos = [];
  }

  /**
   * @param {Past[]} from
   * @param {Past[]} to
   */
  #travel(from, to) {
    const past = this.dragging ? null : from.pop();
    if (!past) return;
    to.push(this.#present(past.change));
    this.spec = past.spec;
    this.scenario = past.scenario;
    if (past.change === "load") this.target = past.target;
    this.#rerun(past.change);
    this.rider?.set(past.rider ?? null);
  }

  /** Ends the request before it, so a late reply never overwrites a newer one. */
  #begin() {
    this.#request?.abort();
    this.#request = new AbortController();
    return this.#request.signal;
  }

  /** @param {Change} change */
  async #rerun(change) {
    const signal = this.#begin();
    const run = new Timeline(this.spec);
    const began = performance.now();
    this.#previewing = false;
    this.waiting = true;
    this.#tell(change);
    try {
      for await (const records of this.source.run(this.spec, { signal })) {
        if (signal.aborted) return;
        run.take(records);
        // An address gives the end as a number, and an edit made there should stay at the end.
        if (change === "load" && run.end && run.last > 0 && this.target === run.last) this.target = "end";
        const reached = this.target !== "end" && run.last >= this.target;
        if (run === this.run) this.#tell("progress");
        else if (run.end || (reached && performance.now() - began > PATIENCE)) this.#show(run, true);
      }
      if (!run.end) throw unreachable();
      this.#fetchLeftOut();
    } catch (error) {
      this.#fail(error, signal);
    }
  }

  /** One request in flight, and the newest spec waiting behind it. */
  async #preview() {
    const signal = this.#begin();
    this.#previewing = true;
    for (let spec = null; spec !== this.spec; ) {
      spec = this.spec;
      try {
        const run = await Timeline.of(this.source, spec, { at: this.target, signal });
        if (!signal.aborted) this.#show(run, false);
      } catch (error) {
        this.#fail(error, signal);
      }
      if (signal.aborted) return;
    }
    this.#previewing = false;
  }

  /**
   * @param {Timeline} run
   * @param {boolean} whole
   */
  #show(run, whole) {
    if (!run.steps.length) throw run.end ? new Problem("refused", run.end.message) : unreachable();
    this.run = run;
    if (whole) this.spec = run.spec;
    this.problem = null;
    this.waiting = !whole;
    this.#retries = 0;
    this.#tell("run");
  }

  /**
   * @param {unknown} error
   * @param {AbortSignal} signal
   */
  #fail(error, signal) {
    if (signal.aborted) return;
    if (!(error instanceof Problem)) throw error;
    this.refuse(error);
    if (!error.passing) return;
    // Spread out, so that a hall does not come back all at once.
    const delay = Math.min(4000, 500 * 2 ** this.#retries++) * (0.5 + Math.random());
    setTimeout(() => signal.aborted || this.dragging || this.#rerun("edit"), delay);
  }

  /** When the person comes to rest on a step that a thinned stream left out, fetch it. */
  #fetchLeftOut() {
    const { run, index } = this;
    if (!run?.end || this.waiting || !this.source.live || run.at(index).record.index === index) return;
    setTimeout(async () => {
      if (run !== this.run || index !== this.index) return;
      const one = await Timeline.of(this.source, run.spec, { at: index }).catch(() => null);
      if (!one?.steps.length) return;
      run.fetched.set(index, one.at(index));
      this.#tell("seek");
    }, 150);
  }
}
