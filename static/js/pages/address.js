// Opens the page's address, and then keeps it at the moment that is showing.
/** @import { Studio } from "./studio.js" */
import { linkTo, openLink } from "../link.js";
import { Problem } from "../run/server.js";

/** Safari allows 100 changes of address in 10 seconds. */
const INTERVAL = 200;

/** @param {Studio} studio */
export async function followAddress(studio) {
  const { session } = studio;
  try {
    const { spec, step, scenario, options } = await openLink(location.href);
    studio.options = options;
    session.load(spec, { step, scenario });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    session.refuse(error);
  }

  let timer = 0;
  const write = async () => {
    timer = 0;
    if (session.waiting || session.problem?.kind === "refused") return;
    const { spec, index: step, scenario } = session;
    const link = await linkTo(spec, { step, scenario, options: studio.options });
    if (spec === session.spec && link !== location.href) history.replaceState(null, "", link);
  };
  studio.onRender.add(() => {
    if (!timer) timer = setTimeout(write, INTERVAL);
  });
  addEventListener("hashchange", () => location.hash.startsWith("#z=") && location.reload());
}
