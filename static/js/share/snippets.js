// The code that puts a figure in each kind of page.
import { address } from "../boot.js";

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");

/**
 * @typedef {{link: string, title: string, height: number}} Framed
 * @param {Framed} figure
 * @param {{source?: string, more?: string}} [options]
 */
function frame({ link, title, height }, { source = "src", more = "" } = {}) {
  // Pop-ups are for the buttons that try the same data with another algorithm.
  const attributes = `title="${escaped(title)}" width="100%" height="${height}" style="border: 0" sandbox="allow-scripts allow-popups"`;
  return `<iframe ${source}="${escaped(link)}"\n  ${attributes}${more && ` ${more}`}></iframe>`;
}

/** @type {Record<string, {code: (figure: Framed) => string, how: string}>} */
export const SNIPPETS = {
  HTML: {
    code: (figure) =>
      `${frame(figure, { more: 'loading="lazy" data-mlsteps' })}\n<script src="${escaped(address("static/resize.js").href)}" async></script>`,
    how: "Paste it into the page. The script is optional: it gives the frame the height that suits it.",
  },
  "Canvas and Moodle": {
    code: (figure) => frame(figure),
    how: "Switch the page's editor to HTML (the </> button) and paste it. Canvas then fits the height by itself.",
  },
  Quarto: {
    code: (figure) => `\`\`\`{=html}\n${frame(figure, { more: 'data-external="1"' })}\n\`\`\``,
    how: "Paste it into the .qmd file, for a page or for slides.",
  },
  "reveal.js": {
    code: (figure) =>
      `<section>\n${frame(figure, { source: "data-src", more: 'class="r-stretch"' })}\n</section>`,
    how: "Paste it among the slides. Click the figure and the clicker steps it; after the last step the deck moves on.",
  },
};
