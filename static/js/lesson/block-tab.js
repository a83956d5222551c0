// Writes the moment as a block for a lesson. `lessons/figures.py` reads it.
/** @import { Sharing } from "../share/tabs.js" */
import { html } from "../../vendor/lit.js";
import { primarySettings } from "../embed/options.js";
import { copyable } from "../share/parts.js";

/** @param {Sharing} sharing */
export async function blockTab({ link, studio }) {
  const { algorithm } = studio.session;
  const { searchParams: query, search, hash } = new URL(await link());
  // Where the query is all there is, it reads better as lines. Every parameter stays, so no default matters.
  const entries = [...query].filter(([name]) => !["v", "more", "scenario"].includes(name));
  const plain = !hash && entries.every(([, value]) => value === value.trim() && !value.includes("\n"));
  const run = plain
    ? [`algorithm: ${algorithm.id}`, ...entries.map(([name, value]) => `${name}: ${value}`)]
    : [`/play/${algorithm.id}${search}${hash}`];
  const settings = `settings: ${primarySettings(algorithm).join(", ")}`;
  const block = ["```mlsteps", ...run, settings, "caption:", "```", ""].join("\n");
  return () => html`<div class="share-link"><div>
    <p>Paste this into a Markdown file, and serve its folder with <code>mlsteps serve --lessons FOLDER</code>.</p>
    ${copyable("as lesson block", block, 12, "The lesson block")}
  </div></div>`;
}
