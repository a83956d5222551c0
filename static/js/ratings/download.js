/** @import { Session } from "../run/session.js" */
import { post } from "../run/server.js";
import { saveRows } from "../tables/downloads.js";

/** @param {Session} session */
export async function saveGuesses({ spec, algorithm }) {
  /** @type {Record<string, unknown[]>} */
  const results = await (await post("api/results", JSON.stringify(spec))).json();
  const columns = Object.values(results);
  const rows = columns[0].map((_, row) => columns.map((values) => values[row]));
  saveRows([Object.keys(results), ...rows], `${algorithm.id}-guesses.csv`);
}
