// Adds the run's numbers to the Export menu.
/** @import { Studio } from "../pages/studio.js" */
import { offer } from "../export/offers.js";

/** @param {Studio} studio */
export function install({ session }) {
  const downloads = () => import("../tables/downloads.js");
  offer({
    order: 50,
    label: "Points and results",
    hint: "CSV: a row for each point",
    when: () => session.algorithm.input === "points",
    action: async () => (await downloads()).savePoints(session),
  });
  offer({
    order: 60,
    label: "Numbers for each step",
    get hint() {
      return session.run?.end?.thinned
        ? "CSV: this run is long, so later steps are sampled"
        : "CSV: a row for each step";
    },
    when: () => Boolean(session.moment && session.run?.end && !session.waiting),
    action: async () => (await downloads()).saveSteps(session),
  });
}
