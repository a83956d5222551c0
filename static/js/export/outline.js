// A canvas path as SVG path data. As on a canvas, each point takes the transform in force when it is added.

const TURN = 2 * Math.PI;

/** @param {number} value */
export const short = (value) => Math.round(value * 100) / 100;

export class Outline {
  data = "";

  /** @param {() => DOMMatrix} transform */
  constructor(transform) {
    this.transform = transform;
  }

  /**
   * @param {string} command
   * @param {number[]} pairs x, y, x, y, ...
   */
  #add(command, ...pairs) {
    if (!pairs.every(Number.isFinite)) return;
    const { a, b, c, d, e, f } = this.transform();
    const placed = pairs.map((value, i) =>
      short(i % 2 ? b * pairs[i - 1] + d * value + f : a * value + c * pairs[i + 1] + e),
    );
    if (!this.data && command !== "M") this.data = `M${placed[0]} ${placed[1]}`;
    this.data += command + placed.join(" ");
  }

  beginPath() {
    this.data = "";
  }

  closePath() {
    if (this.data) this.data += "Z";
  }

  /** @type {CanvasPath["moveTo"]} */
  moveTo(x, y) {
    this.#add("M", x, y);
  }

  /** @type {CanvasPath["lineTo"]} */
  lineTo(x, y) {
    this.#add(this.data ? "L" : "M", x, y);
  }

  /** @type {CanvasPath["quadraticCurveTo"]} */
  quadraticCurveTo(...pairs) {
    this.#add("Q", ...pairs);
  }

  /** @type {CanvasPath["bezierCurveTo"]} */
  bezierCurveTo(...pairs) {
    this.#add("C", ...pairs);
  }

  /** @type {CanvasPath["rect"]} */
  rect(x, y, width, height) {
    this.moveTo(x, y);
    this.lineTo(x + width, y);
    this.lineTo(x + width, y + height);
    this.lineTo(x, y + height);
    this.closePath();
  }

  /** @type {(x: number, y: number, width: number, height: number, radius?: number) => void} */
  roundRect(x, y, width, height, radius = 0) {
    const r = Math.min(radius, Math.abs(width) / 2, Math.abs(height) / 2);
    if (!r) return this.rect(x, y, width, height);
    const [left, right] = [Math.min(x, x + width) + r, Math.max(x, x + width) - r];
    const [top, bottom] = [Math.min(y, y + height) + r, Math.max(y, y + height) - r];
    this.moveTo(right + r, bottom);
    for (const quarter of [0, 1, 2, 3]) {
      const [across, down] = [quarter % 3 ? left : right, quarter < 2 ? bottom : top];
      this.arc(across, down, r, (quarter * TURN) / 4, ((quarter + 1) * TURN) / 4);
    }
    this.closePath();
  }

  /** @type {CanvasPath["arc"]} */
  arc(x, y, radius, from, to, backwards) {
    this.ellipse(x, y, radius, radius, 0, from, to, backwards);
  }

  /**
   * In Bézier curves of a quarter turn at most, which any transform leaves exact.
   * @type {CanvasPath["ellipse"]}
   */
  ellipse(x, y, rx, ry, tilt, from, to, backwards = false) {
    const way = backwards ? -1 : 1;
    const asked = way * (to - from);
    const sweep = asked >= TURN ? TURN : ((asked % TURN) + TURN) % TURN;
    const pieces = Math.ceil((sweep / TURN) * (Math.max(rx, ry) > 500 ? 32 : 4) - 1e-9);
    const piece = (way * sweep) / pieces;
    const pull = (4 / 3) * Math.tan(piece / 4);
    /** @type {(angle: number, along: number) => [number, number]} a point on the tangent at this angle */
    const at = (angle, along) => {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const [u, v] = [rx * (cos - along * sin), ry * (sin + along * cos)];
      return [x + u * Math.cos(tilt) - v * Math.sin(tilt), y + u * Math.sin(tilt) + v * Math.cos(tilt)];
    };
    this.lineTo(...at(from, 0));
    for (let i = 0; i < pieces; i++) {
      const [start, end] = [from + i * piece, from + (i + 1) * piece];
      this.bezierCurveTo(...at(start, pull), ...at(end, -pull), ...at(end, 0));
    }
  }
}
