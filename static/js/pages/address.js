// Opens the page's address, and then keeps it at the moment that is showing.
/** @import { Studio } from "./studio.js" */
import { html, nothing } from "../../vendor/lit.js";
import { linkTo, linkWithoutData, TooLarge } from "../link.js";
import { unsaved } from "../run/unsaved.js";
import { enter, readAddress } from "./opening.js";

/** Safari allows 100 changes of address in 10 seconds. */
const INTERVAL = 200;
/** A long address is slow to write, so it is written less often. */
const CHARACTERS_A_MILLISECOND = 500;

/** @param {Studio} studio */
export async function followAddress(studio) {
  const { session } = studio;
  const opened = await readAddress((problem) => session.refuse(problem));
  if ("options" in opened) studio.options = opened.options;
  if ("options" in opened && opened.versus)
    (await import("../compare/studio.js")).comparing(studio).comparison.open(opened.versus);
  const kept = unsaved(session);
  enter(studio.figure, kept ? { options: studio.options, ...kept } : opened);

  let warning = "";
  studio.add("actions", 0, () =>
    warning
      ? html`<span class="hint" role="alert" title=${warning}>This data is too large for a link</span>`
      : nothing,
  );

  let timer = 0;
  const write = async () => {
    timer = 0;
    const { sessions, comparison, playback } = studio.figure;
    if (sessions.some(({ waiting, problem }) => waiting || problem?.kind === "refused")) return;
    const { spec, scenario } = session;
    const step = playback.session.run ? playback.session.index : playback.session.target;
    const moment = { step, scenario, options: studio.options, versus: comparison?.versus };
    let message = "";
    const link = await linkTo(spec, moment).catch((error) => {
      if (!(error instanceof TooLarge)) throw error;
      message = error.message;
      return linkWithoutData(spec);
    });
    if (spec !== session.spec) return;
    if (link !== location.href) history.replaceState(null, "", link);
    if (message === warning) return;
    warning = message;
    studio.render();
  };
  const soon = () => {
    if (!timer)
      timer = setTimeout(write, Math.max(INTERVAL, location.href.length / CHARACTERS_A_MILLISECOND));
  };
  studio.onRender.add(soon);
  addEventListener("hashchange", soon);
}
