// The link, and its QR code where one would be of use.
/** @import { Sharing } from "./tabs.js" */
import { html, nothing } from "../../vendor/lit.js";
import { Problem, post } from "../run/server.js";
import { advice, copyable, onLoopback } from "./parts.js";

/** The most characters that a phone reads from the back of a hall, and from a screen at arm's length. */
const FROM_AFAR = 300;
const FROM_NEAR = 1000;
/** Mail and chat programs may cut a longer link. */
const IN_A_MESSAGE = 2000;

const INSTEAD =
  "Post the link on your course page, or put it through a link shortener and show that. A preset in place of your own data gives a short link.";

/**
 * @param {string} link
 * @returns {Promise<{code?: string, words?: unknown}>}
 */
async function codeFor(link) {
  if (onLoopback()) {
    return {
      words: html`<strong>This link works only on this computer,</strong> so a QR code would lead nowhere. To let a room on
        your network in, start <code>mlsteps serve --host 0.0.0.0</code>, open this page at your computer's network
        address and share from there. For anyone else, use Export.`,
    };
  }
  const length = link.length.toLocaleString("en");
  if (link.length > FROM_NEAR)
    return {
      words: html`<strong>At ${length} characters, this link is too long to scan.</strong> ${INSTEAD}`,
    };
  try {
    const { image } = await (await post("api/qr", link)).json();
    const dense = html`<strong>This code is too dense to scan from across a hall.</strong> ${INSTEAD}`;
    return { code: image, words: link.length > FROM_AFAR ? dense : undefined };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { words: "The server did not answer, so there is no QR code. Open Share again in a moment." };
  }
}

/** @param {Sharing} sharing */
export async function linkTab(sharing) {
  const link = await sharing.link();
  const { code, words } = await codeFor(link);
  let large = false;
  const resize = () => {
    large = !large;
    sharing.refresh();
  };
  return () => html`<div class="share-link ${large ? "large" : ""}">
    <div>
      <p>The link holds the data, every setting, the seed and this step.</p>
      ${copyable("link", link, code ? 8 : 4)}
      ${words ? advice(words) : nothing}
      ${link.length > IN_A_MESSAGE ? html`<p class="hint">Some mail and chat programs cut a link this long. A cut link says so when it is opened.</p>` : nothing}
    </div>
    ${
      code
        ? html`<button class="qr" @click=${resize}><img src=${code} alt="QR code of the link" />${large ? "Make smaller" : "Enlarge for the hall"}</button>`
        : nothing
    }
  </div>`;
}
