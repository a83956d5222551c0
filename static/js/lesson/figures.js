// A lesson's figures. Each is made when it comes near the view, or when the prose or a slide asks for it.
/** @import { At, Spec, Versus } from "../types.js" */
/** @import { Embedded } from "../embed/embedded.js" */
import { boot, part } from "../boot.js";

/** @typedef {{spec: Spec, step: At, options: Record<string, string>, versus: Versus | null}} Block */

export class Figures {
  /** @type {Map<HTMLElement, Promise<Embedded>>} */ #made = new Map();

  /** @param {HTMLElement} article */
  constructor(article) {
    const sight = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries)
          if (isIntersecting) this.start(/** @type {HTMLElement} */ (target));
      },
      { rootMargin: "500px" },
    );
    for (const element of article.querySelectorAll("figure.live")) sight.observe(element);
    for (const link of article.querySelectorAll("a.tie")) {
      const { dataset } = /** @type {HTMLElement} */ (link);
      link.setAttribute("title", "Show this in the figure");
      link.addEventListener("click", (event) => {
        event.preventDefault();
        this.#follow(part(`figure[data-figure="${dataset.figure}"]`), dataset);
      });
    }
  }

  /**
   * @param {HTMLElement} element
   * @returns {Block}
   */
  blockOf(element) {
    return boot.figures[element.dataset.figure ?? ""];
  }

  /** @param {HTMLElement} element */
  start(element) {
    const made =
      this.#made.get(element) ??
      import("./player.js").then(({ mount }) => mount(element, this.blockOf(element)));
    this.#made.set(element, made);
    return made;
  }

  /**
   * Takes a figure to the moment that the prose speaks of.
   * @param {HTMLElement} element
   * @param {DOMStringMap} link its data
   */
  async #follow(element, { step, variant }) {
    element.dispatchEvent(new Event("mlsteps:show", { bubbles: true }));
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
    element.scrollIntoView({ block: "nearest", behavior });
    if (step === undefined) return;
    const { session, figure, versus } = await this.start(element);
    const spec = { ...this.blockOf(element).spec, ...(variant && boot.variants[variant]) };
    const target = step === "end" ? step : Number(step);
    session.load(spec, { step: target });
    figure.comparison?.open(versus);
    if (figure.playback.loop) figure.playback.session.target = target; // which loading keeps within the loop
  }
}
