// Opens the page's address, and offers a way on when it cannot be run.
/** @import { Link } from "../types.js" */
/** @import { Figure } from "../figure/figure.js" */
/** @import { Session } from "../run/session.js" */
import { html, nothing, render } from "../../vendor/lit.js";
import { openLink } from "../link.js";
import { Problem } from "../run/server.js";

const RETRY = 2000;

/**
 * Keeps asking until the server says what the address holds, or what is wrong with it.
 * @param {(problem: Problem) => void} meanwhile
 * @returns {Promise<Link | Problem>}
 */
export async function readAddress(meanwhile) {
  // A browser does not load a page again when only its fragment changes.
  addEventListener("hashchange", () => location.hash.startsWith("#z=") && location.reload());
  for (;;) {
    try {
      return await openLink(location.href);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!error.passing) return error;
      meanwhile(error);
      await new Promise((done) => setTimeout(done, RETRY * (0.5 + Math.random())));
    }
  }
}

/**
 * @param {Figure} figure
 * @param {Link | Problem} link
 */
export function enter({ session, element }, link) {
  const box = Object.assign(document.createElement("div"), { className: "link-trouble" });
  element.append(box);
  const stop = session.watch(() => {
    const { problem, run } = session;
    render(problem?.kind === "refused" ? wayOn(session, problem, problem === link) : nothing, box);
    if (!run) return;
    box.remove();
    stop();
  });
  if (link instanceof Problem) session.refuse(link);
  else session.load(link.spec, link);
}

/**
 * @param {Session} session
 * @param {Problem} problem
 * @param {boolean} unread whether nothing is known of what the link held
 */
function wayOn(session, { message, field }, unread) {
  const { spec, id } = session.algorithm.scenarios[0];
  const [part, name] = (field ?? "").split(".");
  const setting = session.algorithm.params.properties[name];
  const drop = () => {
    const { [name]: _, ...params } = session.spec.params;
    session.load({ ...session.spec, params }, { step: session.target });
  };
  const given =
    part === "params" && name in session.spec.params && session.spec.params[name] !== setting?.default;
  return html`<div class=${unread ? "unread" : ""}><div role="alert">
    <h2>${unread ? "This link cannot be opened" : "This link cannot be run as it is"}</h2>
    ${unread ? html`<p>${message}</p>` : nothing}
    <p class="buttons">
      ${given ? html`<button class="primary" @click=${drop}>${setting ? `Reset “${setting.title}”` : `Leave out “${name}”`}</button>` : nothing}
      <button class=${given ? "" : "primary"} @click=${() => session.load(spec, { scenario: id })}>Open the default</button>
    </p>
  </div></div>`;
}
