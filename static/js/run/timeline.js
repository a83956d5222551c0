// One run's records, and any of its steps at once.
/** @import { At, Data, EndRecord, Panel, Scene, Source, Spec, StepRecord } from "../types.js" */
import { applyPatch, EMPTY, unpack } from "./patch.js";

const CHECKPOINT_EVERY = 32;

/** @typedef {{record: StepRecord, scene: Scene}} Moment */

export class Timeline {
  /** @type {Data | null} */ data = null;
  /** @type {Panel[]} */ panels = [];
  /** @type {StepRecord[]} The steps that were sent: in a long run, not all. */ steps = [];
  /** @type {StepRecord[]} */ events = [];
  /** @type {EndRecord | null} */ end = null;
  backdrop = EMPTY;
  /** @type {Map<number, Moment>} Steps that the stream left out, fetched one by one. */ fetched = new Map();
  /** @type {Scene[]} */ #checkpoints = [];
  #newest = EMPTY;
  /** @type {{place: number, moment: Moment} | null} */ #recent = null;

  /** @param {Spec} spec */
  constructor(spec) {
    this.spec = spec;
  }

  /**
   * A finished timeline.
   * @param {Source} source
   * @param {Spec} spec
   * @param {{at?: At, signal?: AbortSignal}} [options]
   */
  static async of(source, spec, options = {}) {
    const timeline = new Timeline(spec);
    for await (const records of source.run(spec, options)) timeline.take(records);
    return timeline;
  }

  /** @param {any[]} records */
  take(records) {
    for (const record of records) {
      if (record.type === "start") this.#start(record);
      else if (record.type === "step") this.#step(record);
      else this.#finish(record);
    }
  }

  /** @param {any} record */
  #start({ spec, scene }) {
    // Listed points keep their identity, which is how the page knows that this run is of them.
    this.spec = { ...spec, data: this.spec.data.points ? this.spec.data : spec.data };
    this.panels = scene.panels;
    if (!scene.data) return;
    const values = scene.data.values.map(unpack);
    const y = values[1] ?? new Float64Array(values[0].length);
    this.data = { ...scene.data, values, x: values[0], y, group: unpack(scene.data.group) };
  }

  /** @param {StepRecord} record */
  #step(record) {
    this.#newest = applyPatch(this.#newest, record.scene);
    if (this.steps.length % CHECKPOINT_EVERY === 0) this.#checkpoints.push(this.#newest);
    this.steps.push(record);
    if (record.scene.event) this.events.push(record);
  }

  /** @param {EndRecord} record */
  #finish(record) {
    this.end = record;
    if (!record.scene) return;
    this.panels = record.scene.panels;
    this.backdrop = applyPatch(EMPTY, record.scene.backdrop);
  }

  /** The last step's index, or the latest so far. */
  get last() {
    return this.end ? this.end.steps - 1 : (this.steps.at(-1)?.index ?? -1);
  }

  /**
   * The place in `steps` of the last one at or before this index.
   * @param {number} index
   */
  placeOf(index) {
    let [low, high] = [0, this.steps.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.steps[middle].index <= index) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /**
   * This step, or the nearest earlier one that is here.
   * @param {number} index
   * @returns {Moment}
   */
  at(index) {
    const fetched = this.fetched.get(index);
    if (fetched) return fetched;
    const place = this.placeOf(index);
    if (this.#recent?.place === place) return this.#recent.moment;
    let from = place - (place % CHECKPOINT_EVERY);
    let scene = this.#checkpoints[from / CHECKPOINT_EVERY];
    if (this.#recent && this.#recent.place > from && this.#recent.place < place) {
      [from, scene] = [this.#recent.place, this.#recent.moment.scene];
    }
    while (from < place) scene = applyPatch(scene, this.steps[++from].scene);
    this.#recent = { place, moment: { record: this.steps[place], scene } };
    return this.#recent.moment;
  }
}
