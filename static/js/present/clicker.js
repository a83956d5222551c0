// A lecture from two buttons: through the steps of a run, and on through the scenarios.
/** @import { Playback } from "../run/playback.js" */

/** A held button crosses any run in about this many repeats. */
const REPEATS = 60;

export class Clicker {
  /** The place of the scenario last shown, which an edit does not lose; -1 before any. */ place = -1;

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
    this.session = playback.session;
    const note = () => {
      const place = this.session.algorithm.scenarios.findIndex(({ id }) => id === this.session.scenario);
      if (place >= 0) this.place = place;
    };
    this.session.watch(note);
    note();
  }

  /**
   * @param {1 | -1} way
   * @param {{held?: boolean, far?: boolean}} [press] `far`: to the end of the run that way
   */
  go(way, { held = false, far = false } = {}) {
    const { session, playback } = this;
    // Until the new run shows, the old one's last step would send a second press past a whole scenario.
    if (session.waiting) return;
    const { run, moment, index } = session;
    if (!run || !moment || (way > 0 ? session.atEnd : index === 0)) {
      const scenario = session.algorithm.scenarios[this.place + way];
      if (scenario && !held)
        session.load(scenario.spec, { scenario: scenario.id, step: way > 0 ? 0 : "end" });
    } else if (far || (playback.playing && way > 0)) {
      playback.seek(way > 0 ? run.last : 0);
    } else if (held) {
      playback.seek(index + way * Math.ceil(run.last / REPEATS));
    } else {
      playback.step(way);
    }
  }
}
