// Every kind of mark, by the name of its class in `scene/marks.py`. A title is drawn by its panel.
/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { cells } from "./cells.js";
import { circles } from "./circles.js";
import { drops } from "./drops.js";
import { field } from "./field.js";
import { button, handle } from "./handle.js";
import { image } from "./image.js";
import { line } from "./line.js";
import { links } from "./links.js";
import { path } from "./path.js";
import { points } from "./points.js";
import { regions } from "./regions.js";
import { segments } from "./segments.js";
import { text } from "./text.js";

/** @type {Record<string, (frame: Frame, mark: Mark) => void>} */
export const MARKS = {
  button,
  cells,
  circles,
  drops,
  field,
  handle,
  image,
  line,
  links,
  path,
  points,
  regions,
  segments,
  text,
};
