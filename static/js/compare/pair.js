// Keeps two sessions on the same data, with one timeline and one history.
/** @import { Spec, Versus } from "../types.js" */
/** @import { Change } from "../run/session.js" */
import { Session } from "../run/session.js";
import { Clock } from "./clock.js";

/**
 * Listed points are known by their identity. Anything else is small.
 * @type {(a: Spec["data"], b: Spec["data"]) => boolean}
 */
const sameData = (a, b) => a === b || (!a.points && !b.points && JSON.stringify(a) === JSON.stringify(b));

export class Pair {
  /** @type {Versus | null} The second run, while there is one. */ versus = null;
  /** @type {Set<(change: Change) => void>} */ watchers = new Set();
  /** Whether one side is being brought into line with the other. */ #copying = false;
  /** Whether the second side has been loaded since it was opened. */ #loaded = false;
  /** Whether the drag that is going on is already in the history. */ #remembered = false;

  /** @param {Session} first */
  constructor(first) {
    const second = new Session(first.algorithm, first.source);
    this.first = first;
    this.second = second;
    this.clock = new Clock([first, second], () => this.#reseed());
    second.undo = () => first.undo();
    second.redo = () => first.redo();
    first.rider = { get: () => this.versus, set: (versus) => versus === this.versus || this.show(versus) };
    for (const side of [first, second]) side.watch((change) => this.#hear(side, change));
  }

  /**
   * Make this the second run, at the step that is showing; or have none.
   * @param {Versus | null} versus
   */
  show(versus) {
    const { first, clock } = this;
    if (!this.versus) clock.open(first.target);
    this.versus = versus;
    this.#loaded = false;
    if (first.run || first.waiting || first.problem) this.#load();
    this.#tell("load");
  }

  #load() {
    const { first, second, versus, clock } = this;
    if (!versus) return;
    const { algorithm, seed } = versus;
    const { data } = first.spec;
    const { preset } = second.spec.data;
    const otherData =
      this.#loaded && !sameData(data, second.spec.data) && !(preset && preset === data.preset);
    const params = otherData ? second.paramsAfter(["data"]) : versus.params;
    second.algorithm = algorithm;
    this.#loaded = true;
    this.#copy(() => second.load({ algorithm: algorithm.id, params, seed, data }, { step: clock.target }));
  }

  #reseed() {
    this.clock.open(0);
    this.first.reseed();
    this.#copy(() => this.second.reseed());
  }

  /** @param {() => void} act */
  #copy(act) {
    this.#copying = true;
    act();
    this.#copying = false;
    this.#note();
  }

  /** `versus` keeps its identity until the second run's settings change. */
  #note() {
    const { algorithm, spec, undos } = this.second;
    undos.length = 0;
    if (this.versus && this.#loaded && this.#changed())
      this.versus = { algorithm, params: spec.params, seed: spec.seed ?? 0 };
  }

  #changed() {
    const { params, seed } = this.second.spec;
    return seed !== this.versus?.seed || JSON.stringify(params) !== JSON.stringify(this.versus?.params);
  }

  /**
   * @param {Session} side
   * @param {Change} change
   */
  #hear(side, change) {
    if (!this.versus || this.#copying) return;
    if (change === "load" && side === this.first) {
      this.clock.open(side.target);
      this.#load();
    } else if (change === "load" || change === "edit") {
      this.#follow(side, change);
    }
    this.#note();
    this.clock.hear(side, change);
    this.#tell(change);
  }

  /**
   * @param {Session} side
   * @param {"load" | "edit"} change
   */
  #follow(side, change) {
    const { first, second } = this;
    const other = side === first ? second : first;
    const { data } = side.spec;
    if (change === "load") {
      this.clock.open(side.target);
      const kept = sameData(data, first.spec.data);
      const params = kept ? first.spec.params : first.paramsAfter(["data"]);
      this.#copy(() => first.load({ ...first.spec, params, data }, { step: side.target }));
    } else if (!sameData(data, other.spec.data)) {
      this.#copy(() => other.edit({ data }, { drag: side.dragging }));
    } else if (other.dragging && !side.dragging) {
      this.#copy(() => other.release());
    } else if (side === second && !this.#remembered && this.#changed()) {
      first.remember("edit");
    }
    this.#remembered = second.dragging;
  }

  /** @param {Change} change */
  #tell(change) {
    for (const watcher of this.watchers) watcher(change);
  }
}
