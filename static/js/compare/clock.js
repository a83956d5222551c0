// One timeline for two sessions. It stands where a `Playback` expects a session.
//
// Runs of one algorithm go step for step, and the shorter waits at its end. The steps of two algorithms have
// nothing in common, so the longer run goes step for step and the shorter is spread over it: they end together.
/** @import { At } from "../types.js" */
/** @import { Change, Session } from "../run/session.js" */
import { Timeline } from "../run/timeline.js";

/** @param {Session} side */
const lastOf = (side) => Math.max(0, (side.moment && side.run?.last) || 0);

export class Clock {
  /** @type {At} */ target = 0;
  /** @type {string | null} */ scenario = null;
  /** @type {Set<(change: Change) => void>} */ #watchers = new Set();
  /** @type {{from: unknown[], run: Timeline} | null} */ #joined = null;
  #moving = false;
  #loading = false;

  /**
   * @param {Session[]} sides
   * @param {() => void} reseed
   */
  constructor(sides, reseed) {
    this.sides = sides;
    this.source = sides[0].source;
    this.reseed = reseed;
  }

  get inStep() {
    return this.sides[0].algorithm.id === this.sides[1].algorithm.id;
  }

  get #longer() {
    const [first, second] = this.sides;
    return !first.moment || lastOf(second) > lastOf(first) ? second : first;
  }

  get algorithm() {
    const { algorithm } = this.#longer;
    return { ...algorithm, scenarios: [], pseudocode: this.inStep ? algorithm.pseudocode : [] };
  }

  get spec() {
    return this.#longer.spec;
  }

  get moment() {
    return this.#longer.moment;
  }

  get waiting() {
    return this.sides.some((side) => side.waiting);
  }

  get index() {
    const last = lastOf(this.#longer);
    return this.target === "end" ? last : Math.min(this.target, last);
  }

  get atEnd() {
    return Boolean(this.run?.end) && this.index === this.run?.last;
  }

  /** The longer run's steps, with the events of both. */
  get run() {
    const { run } = this.#longer;
    if (!run) return null;
    const showing = this.sides.filter((side) => side.moment);
    const from = this.sides.flatMap((side) => [side.moment && side.run, side.run?.last, side.run?.end]);
    if (this.#joined?.from.every((part, i) => part === from[i])) return this.#joined.run;
    const events = showing
      .flatMap((side) => side.run?.events.map((e) => ({ ...e, index: this.#reaching(side, e.index) })) ?? [])
      .sort((a, b) => a.index - b.index);
    const end = showing.every((side) => side.run?.end) ? run.end : null;
    this.#joined = { from, run: Object.assign(new Timeline(run.spec), { steps: run.steps, events, end }) };
    return this.#joined.run;
  }

  /**
   * The step that a side shows at this step of the timeline.
   * @param {Session} side
   * @param {number} index
   */
  stepOf(side, index) {
    const last = lastOf(side);
    return Math.min(last, this.inStep ? index : Math.floor((index * last) / (lastOf(this.#longer) || 1)));
  }

  /**
   * The first step of the timeline at which a side shows this one.
   * @param {Session} side
   * @param {number} step
   */
  #reaching(side, step) {
    return this.inStep ? step : Math.ceil((step * lastOf(this.#longer)) / (lastOf(side) || 1));
  }

  /** @param {(change: Change) => void} watcher */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /**
   * @param {number} index
   * @param {"step" | "seek"} [how]
   */
  seek(index, how = "seek") {
    const { run } = this;
    if (!run) return;
    const { last } = run;
    this.target = index >= last && last > 0 && run.end ? "end" : Math.max(0, Math.min(index, last));
    this.#move(this.sides, how);
    this.#tell(how);
  }

  /**
   * Start again from this step, once the runs that are on their way have come.
   * @param {At} target
   */
  open(target) {
    this.target = target;
    this.#loading = true;
  }

  /**
   * Follow a change to one side.
   * @param {Session} side
   * @param {Change} change
   */
  hear(side, change) {
    if (this.#moving) return;
    /** @param {Session} one */
    const astray = (one) => one.index !== this.stepOf(one, this.index);
    if (change === "step" || change === "seek") {
      if (astray(side)) return this.seek(this.#reaching(side, side.index), change);
    } else if (!this.waiting && this.run?.end) {
      // As in a session: an address gives the end as a number, and an edit made there should stay at the end.
      if (this.#loading && this.run.last > 0 && this.target === this.run.last) this.target = "end";
      this.#loading = false;
      this.#move(this.sides.filter(astray), "seek");
    }
    this.#tell(change);
  }

  /**
   * @param {Session[]} sides that must show another step
   * @param {"step" | "seek"} how
   */
  #move(sides, how) {
    this.#moving = true;
    for (const side of sides) if (side.moment) side.seek(this.stepOf(side, this.index), how);
    this.#moving = false;
    // An edit may make the run that is waiting longer, and it must then show the same step as the other.
    if (this.inStep || this.target === "end") for (const side of this.sides) side.target = this.target;
  }

  /** @param {Change} change */
  #tell(change) {
    for (const watcher of this.#watchers) watcher(change);
  }
}
