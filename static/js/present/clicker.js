// A lecture from two buttons: through the steps of a run, and on through the scenarios.
/** @import { Playback } from "../run/playback.js" */

/** A held button crosses any run in about this many repeats. */
const REPEATS = 60;

/** @typedef {{held?: boolean, far?: boolean}} Press `far`: to the end of the run that way */

/**
 * @param {Playback} playback
 * @param {1 | -1} way
 * @param {Press} press
 * @param {[number, number]} [range] the steps to keep to
 * @returns {boolean} whether the run had a use for the press
 */
export function stepWithin(playback, way, { held, far }, [first, last] = [0, Number.POSITIVE_INFINITY]) {
  const { run, moment, index, waiting, atEnd } = playback.session;
  // Until the new run shows, the old one's last step would send a second press past all of it.
  if (waiting) return true;
  if (!run || !moment || (way > 0 ? atEnd || index >= last : index <= first)) return false;
  const leap = far || (playback.playing && way > 0) ? run.last : held ? Math.ceil(run.last / REPEATS) : 0;
  if (leap) playback.seek(way > 0 ? Math.min(index + leap, last) : Math.max(index - leap, first));
  else playback.step(way);
  return true;
}

export class Clicker {
  /** The place of the scenario last shown, which an edit does not lose; -1 before any. */ place = -1;

  /**
   * @param {Playback} playback
   * @param {import("../run/session.js").Session} [session] whose scenarios to follow
   */
  constructor(playback, session = playback.session) {
    this.playback = playback;
    const note = () => {
      const place = session.algorithm.scenarios.findIndex(({ id }) => id === session.scenario);
      if (place >= 0) this.place = place;
    };
    session.watch(note);
    note();
  }

  get session() {
    return this.playback.session;
  }

  /**
   * @param {1 | -1} way
   * @param {Press} [press]
   */
  go(way, press = {}) {
    if (stepWithin(this.playback, way, press) || press.held) return;
    const { session } = this;
    const scenario = session.algorithm.scenarios[this.place + way];
    if (scenario) session.load(scenario.spec, { scenario: scenario.id, step: way > 0 ? 0 : "end" });
  }
}
