// A 2-D context that writes SVG. A real one behind it keeps the state and measures text.
import { Outline, short } from "./outline.js";
import { blank } from "./sheet.js";

/** What the real context may do by itself. Any other call would draw, and be lost. */
const BOOKKEEPING =
  /^(scale|translate|rotate|(get|set|reset)?transform|[gs]etLineDash|measureText|createImageData)$/i;
/** @type {Record<string, string>} */
const ANCHORS = { center: "middle", right: "end", end: "end" };

/**
 * Text that XML takes as text. Control characters have no place in it at all.
 * @param {unknown} text
 */
const escaped = (text) =>
  String(text)
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ")
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/**
 * @param {string} name
 * @param {Record<string, unknown>} attributes those that are false or empty are left out
 * @param {string} [content]
 */
function tag(name, attributes, content) {
  let text = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (value || value === 0) text += ` ${key}="${escaped(value)}"`;
  }
  return content === undefined ? `${text}/>` : `${text}>${content}</${name}>`;
}

class Gradient {
  stops = "";

  /**
   * @param {string} kind
   * @param {Record<string, number>} geometry
   */
  constructor(kind, geometry) {
    this.kind = kind;
    this.geometry = geometry;
  }

  /** @type {CanvasGradient["addColorStop"]} */
  addColorStop(offset, colour) {
    this.stops += tag("stop", { offset, "stop-color": colour });
  }
}

class Recorder {
  real = blank(1, 1);
  path = new Outline(() => this.real.getTransform());
  /** @type {string[]} */ parts = [];
  /** @type {{clips: number, fillStyle?: Gradient, strokeStyle?: Gradient}[]} One for each `save`. */
  saved = [{ clips: 0 }];
  #line = { x: 0, spans: "", end: "" };

  get state() {
    return this.saved[this.saved.length - 1];
  }

  get #matrix() {
    const { a, b, c, d, e, f } = this.real.getTransform();
    return `matrix(${[a, b, c, d, e, f].map((value) => Number(value.toFixed(5))).join(" ")})`;
  }

  save() {
    this.real.save();
    this.saved.push({ ...this.state, clips: 0 });
  }

  restore() {
    this.real.restore();
    this.parts.push("</g>".repeat(this.state.clips));
    this.saved.pop();
  }

  /** @param {CanvasFillRule} [rule] */
  clip(rule) {
    const id = `clip${this.parts.length}`;
    const shape = tag("path", { d: this.path.data, "clip-rule": rule });
    this.parts.push(tag("clipPath", { id }, shape), `<g clip-path="url(#${id})">`);
    this.state.clips++;
  }

  /** @type {(x1: number, y1: number, x2: number, y2: number) => Gradient} */
  createLinearGradient(x1, y1, x2, y2) {
    return new Gradient("linearGradient", { x1, y1, x2, y2 });
  }

  /** @type {(fx: number, fy: number, fr: number, cx: number, cy: number, r: number) => Gradient} */
  createRadialGradient(fx, fy, fr, cx, cy, r) {
    return new Gradient("radialGradient", { fx, fy, fr, cx, cy, r });
  }

  /** @param {"fill" | "stroke"} what */
  #paint(what) {
    const { real } = this;
    const gradient = this.state[`${what}Style`];
    const id = `shade${this.parts.length}`;
    if (gradient) {
      const placed = { id, gradientUnits: "userSpaceOnUse", gradientTransform: this.#matrix };
      this.parts.push(tag(gradient.kind, { ...placed, ...gradient.geometry }, gradient.stops));
    }
    return {
      [what]: gradient ? `url(#${id})` : real[`${what}Style`],
      [`${what}-opacity`]: real.globalAlpha < 1 && Number(real.globalAlpha.toPrecision(3)),
    };
  }

  /** @param {number} scale */
  #pen(scale) {
    const { lineWidth, lineCap, lineJoin, lineDashOffset } = this.real;
    return {
      ...this.#paint("stroke"),
      "stroke-width": short(lineWidth * scale),
      "stroke-linecap": lineCap !== "round" && lineCap,
      "stroke-linejoin": lineJoin !== "round" && lineJoin,
      "stroke-dasharray": this.real
        .getLineDash()
        .map((length) => short(length * scale))
        .join(" "),
      "stroke-dashoffset": lineDashOffset * scale || false,
    };
  }

  /** @param {CanvasFillRule} [rule] */
  fill(rule, { data } = this.path) {
    if (data) this.parts.push(tag("path", { d: data, ...this.#paint("fill"), "fill-rule": rule }));
  }

  stroke({ data } = this.path) {
    const { a, b, c, d } = this.real.getTransform();
    if (data) this.parts.push(tag("path", { d: data, ...this.#pen(Math.sqrt(Math.abs(a * d - b * c))) }));
  }

  /** @param {Parameters<CanvasPath["rect"]>} box */
  #rectangle(box) {
    const outline = new Outline(this.path.transform);
    outline.rect(...box);
    return outline;
  }

  /** @type {CanvasRect["fillRect"]} */
  fillRect(...box) {
    this.fill(undefined, this.#rectangle(box));
  }

  /** @type {CanvasRect["strokeRect"]} */
  strokeRect(...box) {
    this.stroke(this.#rectangle(box));
  }

  /** @type {CanvasText["fillText"]} */
  fillText(text, x, y) {
    this.#text(text, x, y, this.#paint("fill"));
  }

  /** @type {CanvasText["strokeText"]} */
  strokeText(text, x, y) {
    this.#text(text, x, y, this.#pen(1));
  }

  /**
   * Placed by its alphabetic baseline, the only one that every SVG program honours.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {Record<string, unknown>} paint
   */
  #text(text, x, y, paint) {
    const { real } = this;
    if (text === "" || !Number.isFinite(x + y)) return;
    const [, style, size] = /(.*?)([\d.]+)px/.exec(real.font) ?? [];
    const { width, alphabeticBaseline } = real.measureText(text);
    const look = {
      "font-size": size,
      "font-weight": /bold|\d+/.exec(style)?.[0],
      "font-style": style.includes("italic") && "italic",
      ...paint,
    };
    const place = {
      y: short(y - alphabeticBaseline),
      transform: this.#matrix,
      "text-anchor": ANCHORS[real.textAlign],
      "xml:space": "preserve",
    };
    // Text that carries on from the last joins it, so a sentence holds together in a program that swaps the font.
    /** @param {number} at */
    const spot = (at) => JSON.stringify([short(at), place, this.parts.length]);
    if (this.#line.end === spot(x) && !place["text-anchor"]) this.parts.pop();
    else this.#line = { x: short(x), spans: "", end: "" };
    this.#line.spans += tag("tspan", look, escaped(text));
    this.parts.push(tag("text", { x: this.#line.x, ...place }, this.#line.spans));
    this.#line.end = spot(x + width);
  }

  /**
   * @param {HTMLCanvasElement | OffscreenCanvas | ImageBitmap | HTMLImageElement} image
   * @param {number[]} numbers
   */
  drawImage(image, ...numbers) {
    const [left, top, across, down] =
      numbers.length === 8 ? numbers.splice(0, 4) : [0, 0, image.width, image.height];
    const [x, y, width = across, height = down] = numbers;
    const copy = blank(Math.ceil(across), Math.ceil(down));
    copy.drawImage(image, left, top, across, down, 0, 0, copy.canvas.width, copy.canvas.height);
    const { globalAlpha, imageSmoothingEnabled } = this.real;
    this.parts.push(
      tag("image", {
        width: Math.abs(width),
        height: Math.abs(height),
        x: Math.min(x, x + width),
        y: Math.min(y, y + height),
        transform: this.#matrix,
        preserveAspectRatio: "none",
        opacity: globalAlpha < 1 && globalAlpha,
        "image-rendering": !imageSmoothingEnabled && "optimizeSpeed",
        style: !imageSmoothingEnabled && "image-rendering:pixelated",
        "xlink:href": copy.canvas.toDataURL(),
      }),
    );
  }
}

/**
 * What `draw` draws, as an SVG document.
 * @param {{width: number, height: number, title: string, family: string, style: string}} sheet
 * @param {(ctx: CanvasRenderingContext2D) => void} draw
 */
export function svgOf({ width, height, title, family, style }, draw) {
  const recorder = new Recorder();
  /** @type {Map<string, Function>} */
  const methods = new Map();
  const context = new Proxy(recorder.real, {
    get(real, name) {
      const value = Reflect.get(real, name);
      if (typeof value !== "function" || typeof name !== "string") return value;
      if (!methods.has(name)) {
        const owner = BOOKKEEPING.test(name) ? real : [recorder, recorder.path].find((part) => name in part);
        if (!owner) throw new Error(`The SVG context has no ${name}().`);
        methods.set(name, Reflect.get(owner, name).bind(owner));
      }
      return methods.get(name);
    },
    set(real, name, value) {
      if (name === "fillStyle" || name === "strokeStyle")
        recorder.state[name] = value instanceof Gradient ? value : undefined;
      return Reflect.set(real, name, value);
    },
  });
  draw(context);
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    fill: "none",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "font-family": family,
    "text-rendering": "geometricPrecision",
  };
  const head = [tag("title", {}, escaped(title)), tag("style", {}, style)];
  return tag("svg", attributes, [...head, ...recorder.parts.filter(Boolean)].join("\n"));
}
