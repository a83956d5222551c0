// What a reload would lose: the address lags a moment behind an edit, and cannot hold very large data.
/** @import { Link } from "../types.js" */
/** @import { Session } from "./session.js" */

const KEY = "mlsteps-unsaved";

/** Enough of the address to know it again, leaving the storage's room for the points. */
const here = () => `${location.href.length} ${location.href.slice(0, 4000)}`;

/** @returns {Pick<Link, "spec" | "step" | "scenario"> | null} */
function recall() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    return visit?.type !== "navigate" && kept?.address === here() ? kept.moment : null;
  } catch {
    return null; // storage is switched off
  }
}

/**
 * Keeps the session in the tab's storage whenever the page is left.
 * @param {Session} session
 * @returns what was kept for this address, if the person has come back to it
 */
export function unsaved(session) {
  const recalled = recall();
  let pasted = false;
  /** @param {Event} event */
  const keep = (event) => {
    if (pasted || !(recalled || session.undos.length || session.redos.length)) return;
    const moment = { spec: session.spec, step: session.target, scenario: session.scenario };
    try {
      sessionStorage.removeItem(KEY);
      sessionStorage.setItem(KEY, JSON.stringify({ address: here(), moment }));
    } catch {
      event.preventDefault(); // no room, so the browser asks before leaving
    }
  };
  // Another link, put into this tab, is not where these edits were made.
  // This event comes before "hashchange", on which the page reloads.
  addEventListener("popstate", () => (pasted = location.hash.startsWith("#z=")));
  addEventListener("beforeunload", keep);
  addEventListener("pagehide", keep);
  return recalled;
}
