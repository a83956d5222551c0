// The narration grows for a long caption and then keeps that height, so the plots do not bob from step to step.
/** @import { Figure } from "../figure/figure.js" */

/** @param {Figure} figure */
export function install({ narration, session }) {
  let width = 0;
  /** @param {number} height */
  const keep = (height) => narration.style.setProperty("--tallest", `${height}px`);
  new ResizeObserver(() =>
    requestAnimationFrame(() => {
      keep(narration.offsetWidth === width ? narration.offsetHeight : 0);
      width = narration.offsetWidth;
    }),
  ).observe(narration);
  session.watch((change) => change === "load" && keep(0));
}
