// What the plots show during a quiz.
/** @import { Data, Mark, Patch, Picture } from "../types.js" */
/** @import { Guess, Question } from "./questions.js" */
import { CROSS } from "../draw/glyph.js";
import { pictureOf } from "../draw/picture.js";
import { applyPatch, EMPTY } from "../run/patch.js";
import { isRight } from "./questions.js";

/**
 * The marks that these names fit; or the others.
 * @param {Picture} picture
 * @param {string[]} names keys, in which a final * stands for any ending
 * @param {boolean} wanted
 * @returns {Picture}
 */
export function sifted(picture, names, wanted) {
  /** @param {Mark} mark */
  const named = ({ key }) =>
    names.some((name) => (name.endsWith("*") ? key.startsWith(name.slice(0, -1)) : key === name));
  return Object.fromEntries(
    Object.entries(picture).map(([id, marks]) => [id, marks.filter((mark) => named(mark) === wanted)]),
  );
}

/**
 * @param {Picture} picture
 * @param {Patch} patch more marks, to lie over it
 * @param {Data | null} data
 * @returns {Picture}
 */
export function joined(picture, patch, data) {
  const more = Object.entries(pictureOf(data, applyPatch(EMPTY, patch)));
  return {
    ...picture,
    ...Object.fromEntries(more.map(([id, marks]) => [id, [...(picture[id] ?? []), ...marks]])),
  };
}

/**
 * @param {number[]} position
 * @param {string} colour
 * @returns {Mark[]}
 */
export const cross = ([x, y], colour) => [
  {
    type: "points",
    key: "data/guess-ground",
    colour: "panel",
    x,
    y,
    shape: "circle",
    size: 11,
    opacity: 0.85,
  },
  { type: "points", key: "data/guess", colour, x, y, style: CROSS, size: 9 },
];

/**
 * A guessed position beside the true one, and the ground that counted as right.
 * @param {Question} question
 * @param {Guess} guess
 * @returns {Mark[]}
 */
export function guessMarks(question, guess) {
  const { target } = question;
  if (!target || !Array.isArray(guess)) return [];
  const [x, y] = guess;
  const colour = isRight(question, guess) ? "good" : "bad";
  const side = y < target.y ? "below" : "above";
  return [
    { type: "circles", key: "data/leeway", colour: "good", ...target, width: 2, fill: 0.12, dashed: true },
    { type: "segments", key: "data/miss", colour, x, y, x2: target.x, y2: target.y, width: 2, dashed: true },
    ...cross(guess, colour),
    {
      type: "text",
      key: "data/guess-name",
      colour,
      x,
      y,
      text: "Your guess",
      side,
      gap: 14,
      size: 13,
      bold: true,
    },
  ];
}
