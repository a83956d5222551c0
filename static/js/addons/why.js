// "Why this point?": asks the server about what is pointed at or picked, and shows the answer with its marks.
/** @import { Picture } from "../types.js" */
/** @import { Figure } from "../figure/figure.js" */
/** @import { Spot } from "../figure/pointer.js" */
import { RING } from "../draw/glyph.js";
import { pictureOf } from "../draw/picture.js";
import { pixelOf, spotAt } from "../figure/pointer.js";
import { shortcuts } from "../figure/shortcuts.js";
import { radiusFor } from "../marks/points.js";
import { currentData } from "../run/points.js";
import { Asker } from "../why/asker.js";
import { Card } from "../why/card.js";
import { installCursor } from "../why/cursor.js";

/** @param {Figure} figure */
export function install(figure) {
  if (!figure.session.source.live) return;
  const why = new Why(figure);
  installCursor(figure, (spot) => why.pick(spot));
  shortcuts(figure, { Escape: () => Boolean(why.subject) && why.pick(null) });
}

class Why {
  /** @type {Spot | null} */ #hovered = null;
  /** @type {Asker["answer"]} The answer whose marks are showing. */ #drawn = null;
  #rows = 0;
  #asker = new Asker(() => this.#answered());

  /** @param {Figure} figure */
  constructor(figure) {
    const { session, stage } = figure;
    this.figure = figure;
    this.card = new Card(figure, () => this.pick(null));
    this.#rows = currentData(session)?.x.length ?? 0;

    stage.eachPlot((plot) => {
      // On the whole plot, since handles and buttons lie over its canvas.
      plot.element.addEventListener("pointermove", (event) => {
        const onMarks =
          event.target === plot.canvas || plot.layer.contains(/** @type {Node} */ (event.target));
        const brushing = plot.canvas.dataset.cursor === "brush";
        const idle = onMarks && event.pointerType !== "touch" && !event.buttons && !brushing;
        this.#hover(idle ? spotAt(stage, plot, plot.locate(event)) : null);
      });
      plot.element.addEventListener("pointerleave", () => this.#hover(null));
    });
    stage.tools.push({
      tap: (_, spot) => {
        const again = spot.row !== null && spot.row === stage.selected?.row;
        this.pick(this.#askable(spot) && !again ? spot : null);
        return true;
      },
    });
    session.watch((change) => {
      // When points come or go, a row's number may be another point's.
      const rows = currentData(session)?.x.length ?? 0;
      if (change === "load" || rows !== this.#rows) stage.selected = null;
      if (change === "load" || change === "edit") this.#hovered = null;
      this.#rows = rows;
      this.#ask();
    });
    stage.onDraw.add(() => this.#show());
  }

  /** A picked spot stays, unless the pointer is on another point. */
  get subject() {
    if (this.figure.playback.blind) return null;
    const { selected } = this.figure.stage;
    const hovered = this.#hovered;
    if (!selected || !this.#askable(selected)) return hovered;
    return hovered && hovered.row !== null && hovered.row !== selected.row ? hovered : selected;
  }

  /** @param {Spot | null} spot */
  pick(spot) {
    this.figure.stage.selected = spot;
    this.#hovered = null;
    this.#ask();
    this.figure.stage.draw();
  }

  /** @param {Spot} spot */
  #askable(spot) {
    return spot.row !== null || Boolean(this.figure.stage.plots.get(spot.panel)?.panel.probe);
  }

  /** @param {Spot | null} spot */
  #hover(spot) {
    this.#hovered = spot && this.#askable(spot) ? spot : null;
    this.#ask();
  }

  #ask() {
    const { run, moment, waiting, dragging } = this.figure.session;
    const { subject } = this;
    if (!subject || !run || !moment) this.#asker.ask(null);
    else if (!waiting || dragging)
      this.#asker.ask({ spec: run.spec, step: moment.record.index, spot: subject });
  }

  #answered() {
    const { stage, session } = this.figure;
    const { answer } = this.#asker;
    if (answer === this.#drawn) return this.#show();
    this.#drawn = answer;
    const picture = answer ? pictureOf(session.run?.data ?? null, answer.scene) : {};
    if (answer) this.#ring(picture, answer.question.spot);
    stage.overlays.set("why", picture);
    stage.draw();
  }

  /**
   * Rings the point that the answer is about.
   * @param {Picture} picture
   * @param {Spot} spot
   */
  #ring(picture, spot) {
    const { stage } = this.figure;
    const frame = stage.plots.get(spot.panel)?.frame;
    const pixel = pixelOf(stage, spot);
    if (spot.row === null || !frame || !pixel) return;
    const place = { x: frame.x.invert(pixel[0]), y: frame.y.invert(pixel[1]) };
    const look = { colour: "ink", shape: "circle", style: RING, size: radiusFor(frame, this.#rows) + 5 };
    picture[spot.panel] = [...(picture[spot.panel] ?? []), { type: "points", key: "why", ...place, ...look }];
  }

  #show() {
    const { subject } = this;
    const { answer, busy } = this.#asker;
    this.card.show(subject && answer, subject === this.figure.stage.selected, busy);
  }
}
