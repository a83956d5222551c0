// Moves through a run. The server sends it flat out; the pace is set here.
/** @import { Session } from "./session.js" */

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 10, 50, 250];

const TWEEN = 400;
const SLOWEST_STEP = 1100;
const WHOLE_RUN = 40_000;

export class Playback {
  playing = false;
  speed = 1;
  /** @type {[number, number] | null} A range of steps that play repeats. */ loop = null;
  /** What follows the last step, in words. */ sequel = "";
  /** Whether what comes next is a secret, as it is during a question. */ blind = false;
  /** @type {Set<() => void>} */ watchers = new Set();
  #frame = 0;

  /** @param {Session} session */
  constructor(session) {
    /** What is played. In a comparison, the timeline of both runs takes its place. */
    this.session = session;
    session.watch((change) => (change === "load" || change === "problem") && this.pause());
  }

  /** Milliseconds a step. A long run goes faster, so that it can be watched to its end. */
  get dwell() {
    return Math.min(SLOWEST_STEP, WHOLE_RUN / (this.session.run?.steps.length || 1)) / this.speed;
  }

  /** How long the marks take to reach the next step. */
  get tween() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
    return this.playing
      ? this.dwell < 40
        ? 0
        : Math.min(TWEEN / Math.min(1, this.speed), this.dwell)
      : TWEEN;
  }

  play() {
    const { session } = this;
    if (this.playing || !session.moment) return;
    if (session.atEnd) session.seek(this.loop?.[0] ?? 0);
    this.playing = true;
    let owed = 0.8;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      owed += Math.min(now - before, 100) / this.dwell;
      before = now;
      if (owed >= 1 && !session.waiting) {
        this.#advance(Math.floor(owed));
        owed %= 1;
      }
      // After the stage has asked for its own frame: the other way round, it would draw only every second one.
      if (this.playing) this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
    this.#tell();
  }

  /** @param {number} steps */
  #advance(steps) {
    const { session, loop } = this;
    if (loop && (session.index >= loop[1] || session.atEnd)) session.seek(loop[0]);
    else this.#move(Math.min(steps, (loop?.[1] ?? Number.POSITIVE_INFINITY) - session.index));
    if (session.atEnd && !loop) this.pause();
  }

  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.#frame);
    this.playing = false;
    this.#tell();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#tell();
  }

  /** @param {string} sequel */
  setSequel(sequel) {
    if (sequel === this.sequel) return;
    this.sequel = sequel;
    this.#tell();
  }

  /** @param {1 | -1} direction to the next speed, or the one before */
  hasten(direction) {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + direction] ?? this.speed);
  }

  /** @param {number} index */
  seek(index) {
    this.pause();
    this.session.seek(index);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.pause();
    this.#move(direction);
  }

  /**
   * To the last step of this iteration or the next; or back to that of the one before.
   * @param {1 | -1} direction
   */
  iterate(direction) {
    const { run, index } = this.session;
    if (!run) return;
    const { steps } = run;
    let place = run.placeOf(index) + direction;
    while (steps[place] && steps[place].iteration === steps[place + 1]?.iteration) place += direction;
    this.pause();
    this.session.seek(steps[place]?.index ?? (direction > 0 ? run.last : 0), "step");
  }

  /**
   * @param {1 | -1} direction
   * @returns the nearest event that way, if there is one
   */
  event(direction) {
    const { run, index } = this.session;
    return direction > 0
      ? run?.events.find((e) => e.index > index)
      : run?.events.findLast((e) => e.index < index);
  }

  /** @param {1 | -1} direction */
  jump(direction) {
    const event = this.event(direction);
    if (!event) return;
    this.pause();
    this.session.seek(event.index, "step");
  }

  /** @param {number} by steps, among those that were sent */
  #move(by) {
    const { run, index } = this.session;
    if (!run) return;
    const place = run.placeOf(index);
    const between = by < 0 && run.steps[place].index < index;
    const to = Math.max(0, Math.min(place + by + Number(between), run.steps.length - 1));
    this.session.seek(run.steps[to].index, "step");
  }

  #tell() {
    for (const watcher of this.watchers) watcher();
  }
}
