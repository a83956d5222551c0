// Applies the patches that `scene/encoder.py` writes. A scene is never changed: each patch makes a new one.
/** @import { Patch, Scene } from "../types.js" */

/** @type {Scene} */
export const EMPTY = { marks: {}, order: [] };

/** @type {Record<string, any>} */
const TYPES = {
  f8: Float64Array,
  f4: Float32Array,
  i4: Int32Array,
  u4: Uint32Array,
  i2: Int16Array,
  u2: Uint16Array,
  i1: Int8Array,
  u1: Uint8Array,
};

/**
 * A channel's value as it came, with arrays decoded. JSON has null for NaN.
 * @param {any} value
 */
export function unpack(value) {
  if (Array.isArray(value)) return value.includes(null) ? value.map((item) => item ?? Number.NaN) : value;
  if (!value?.dtype) return value;
  if (!value.array) {
    const text = atob(value.bytes);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    value.array = new TYPES[value.dtype](bytes.buffer);
    value.bytes = null;
  }
  return value.array;
}

/**
 * Grows into spare room behind `old`. Earlier scenes see only their own shorter view of it.
 * @param {any} old
 * @param {ArrayLike<number>} more
 */
function appended(old, more) {
  const length = old.length + more.length;
  const roomy = old instanceof Float64Array && old.buffer.byteLength >= 8 * length;
  const grown = new Float64Array(roomy ? old.buffer : new ArrayBuffer(16 * length), 0, length);
  if (!roomy) grown.set(old);
  grown.set(more, old.length);
  return grown;
}

/**
 * @param {any} old
 * @param {any} change
 */
function changed(old, change) {
  if (change.append) return appended(old, unpack(change.append));
  if (!change.put) return unpack(change);
  const [copy, at, put] = [old.slice(), unpack(change.at), unpack(change.put)];
  for (let i = 0; i < at.length; i++) copy[at[i]] = put[i];
  return copy;
}

/**
 * @param {Scene} scene
 * @param {Patch} patch
 * @returns {Scene}
 */
export function applyPatch(scene, patch) {
  const marks = { ...scene.marks };
  for (const key in patch.marks) {
    const mark = { ...marks[key], key };
    for (const [name, change] of Object.entries(patch.marks[key])) {
      Reflect.set(mark, name, change === null ? undefined : changed(Reflect.get(mark, name), change));
    }
    marks[key] = mark;
  }
  return { marks, order: patch.order ?? scene.order };
}
