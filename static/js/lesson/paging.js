// Deals a lesson's blocks into slides.

/**
 * @typedef {object} Slide
 * @property {HTMLElement | null} heading of its section, shown above it
 * @property {HTMLElement[]} blocks
 */

/** @param {Element} block */
const standsAlone = (block) => block.matches(".live, .question");

/** @param {HTMLElement} block */
function heightOf(block) {
  const { marginTop, marginBottom } = getComputedStyle(block);
  return block.offsetHeight + Number.parseFloat(marginTop) + Number.parseFloat(marginBottom);
}

/**
 * A section or a rule begins a slide; a figure or a question has its own; prose runs on when one is full.
 * @param {HTMLElement[]} blocks laid out in a slide's type
 * @param {number} room a slide's height
 */
export function slidesOf(blocks, room) {
  /** @type {Slide[]} */
  const slides = [];
  /** @type {HTMLElement | null} */
  let heading = null;
  let left = 0;
  for (const block of blocks) {
    const titles = block.matches("h1, h2");
    if (titles) heading = block;
    if (block.matches("hr")) {
      left = 0;
      continue;
    }
    const slide = slides.at(-1);
    // What to try is of use only beside its figure.
    if (block.matches(".live + blockquote")) {
      slide?.blocks.push(block);
      continue;
    }
    const bare = slide?.blocks.length === 0 && !(standsAlone(block) && heading?.matches("h1"));
    if (titles || !slide || (!bare && (standsAlone(block) || heightOf(block) > left))) {
      // A subheading, or a sentence that ends in a colon, goes with what it introduces.
      const last = slide?.blocks.at(-1);
      const leads =
        !titles &&
        last &&
        (last.matches("h3, h4") || (!standsAlone(block) && /:\s*$/.test(last.textContent ?? "")));
      const carried = leads && slide && slide.blocks.length > 1 ? slide.blocks.splice(-1) : [];
      slides.push({ heading: titles || heading?.matches("h2") ? heading : null, blocks: carried });
      left = room - [heading ?? [], carried].flat().reduce((sum, part) => sum + heightOf(part), 0);
    }
    if (titles) continue;
    slides.at(-1)?.blocks.push(block);
    left = standsAlone(block) ? 0 : left - heightOf(block);
  }
  return slides;
}
