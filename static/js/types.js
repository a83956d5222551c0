// The shapes of what the server sends. Their Python twins are in `scene/` and `registry.py`.

/**
 * @typedef {{version?: number, algorithm: string, seed?: number, params: Record<string, any>, data: Record<string, any>}} Spec
 * @typedef {number | "end"} At
 * @typedef {(string | [string, string])[]} Words
 * @typedef {{type: string, key: string, [channel: string]: any}} Mark
 * @typedef {{marks: Record<string, Mark>, order: string[]}} Scene
 * @typedef {{marks: Record<string, Record<string, any>>, order?: string[]}} Patch
 * @typedef {Record<string, Mark[]>} Picture Marks by panel, with their references filled in.
 * @typedef {{label: string, lo: number, hi: number, log?: boolean, whole?: boolean, ticks?: [number, string][] | null}} Axis
 * @typedef {{text: string, colour: string, group: number | null, shape: string | null, style: number}} Key
 * @typedef {{label: string, params: Record<string, any>, algorithm: string | null, data: Record<string, any> | null, seed: number | null}} Remedy
 * @typedef {{id: string, title: string, lesson: string, spec: Spec}} Scenario
 * @typedef {{id: string, title: string, settings?: Record<string, number>, credit?: string | null}} Preset
 * @typedef {{text: string, phases: string[], numbered: boolean, when: Record<string, any[]>}} Instruction
 * @typedef {{spec: Spec, step: At | null, scenario: string | null, options: Record<string, string>, versus?: Versus | null}} Link
 * @typedef {{algorithm: Algorithm, params: Record<string, any>, seed: number}} Versus A second run, on the first one's data.
 */

/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} title
 * @property {Axis} x
 * @property {Axis} y
 * @property {number | null} aspect
 * @property {boolean} axes
 * @property {Key[]} legend
 * @property {Key[][]} [legends] that it leaves room for, so that plots side by side are the same size
 * @property {number} column
 * @property {number} width
 * @property {number} height
 * @property {boolean} editable
 * @property {boolean} probe
 * @property {Axis | null} z
 * @property {"map" | "3d" | "3d-only"} view
 */

/**
 * @typedef {object} Data The run's points, column by column.
 * @property {ArrayLike<number>[]} values
 * @property {ArrayLike<number>} x
 * @property {ArrayLike<number>} y
 * @property {ArrayLike<number> | null} group
 * @property {(string | number)[]} classes
 * @property {string[]} columns
 */

/**
 * @typedef {object} StepRecord
 * @property {number} index
 * @property {number} iteration
 * @property {string} phase
 * @property {string} caption
 * @property {Record<string, any>} state
 * @property {Record<string, number>} metrics
 * @property {Patch & {words: Words, formula: string[], event: string | null, source: [string, number], [more: string]: any}} scene
 */

/**
 * @typedef {object} EndRecord
 * @property {string} status
 * @property {string} message
 * @property {Record<string, any>} result
 * @property {number} steps
 * @property {boolean} [thinned]
 * @property {{iterations: number, backdrop: Patch, panels: Panel[], remedies: Remedy[]}} [scene]
 */

/**
 * @typedef {object} Algorithm
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {string} unit
 * @property {string | null} input
 * @property {[number, number]} columns
 * @property {number} classes
 * @property {boolean} labels_optional
 * @property {number} most_points
 * @property {string[]} rules
 * @property {{properties: Record<string, any>}} params
 * @property {Instruction[]} pseudocode
 * @property {Preset[]} datasets
 * @property {Scenario[]} scenarios
 */

/**
 * @typedef {object} Source Where runs come from: the server, or a recording.
 * @property {boolean} live Whether it can run any spec.
 * @property {(spec: Spec, options: {at?: At, signal?: AbortSignal}) => AsyncIterable<any[]>} run Records, in batches.
 */

export {};
