// Adds the run's numbers to the Export menu.
/** @import { Studio } from "../pages/studio.js" */
import { offer } from "../export/offers.js";

/** @param {Studio} studio */
export function install({ session, figure }) {
  const kind = () => (figure.comparison ? "CSV of run 1" : "CSV");
  const downloads = () => import("../tables/downloads.js");
  offer({
    order: 50,
    label: "Points and results",
    get hint() {
      return `${kind()}: a row for each point`;
    },
    when: () => session.algorithm.input === "points",
    action: async () => (await downloads()).savePoints(session),
  });
  offer({
    order: 60,
    label: "Numbers for each step",
    get hint() {
      return session.run?.end?.thinned
        ? `${kind()}: this run is long, so later steps are sampled`
        : `${kind()}: a row for each step`;
    },
    when: () => Boolean(session.moment && session.run?.end && !session.waiting),
    action: async () => (await downloads()).saveSteps(session),
  });
}
