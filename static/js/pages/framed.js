// The embed page proper: opens the address as an embedded figure, run by the server.
import { boot, part } from "../boot.js";
import { allowEditing } from "../embed/editing.js";
import { Embedded } from "../embed/embedded.js";
import { server } from "../run/server.js";
import { Session } from "../run/session.js";
import { enter, readAddress } from "./opening.js";

export async function start() {
  const session = new Session(boot.algorithm, server);
  const note = part("#waiting");
  const link = await readAddress((problem) => {
    note.textContent =
      problem.kind === "busy" ? problem.message : "The server cannot be reached. Trying again.";
  });
  note.remove();
  const { options = {}, versus = null } = "options" in link ? link : {};
  const embedded = new Embedded(part("#figure"), session, options, versus);
  enter(embedded.figure, link);
  allowEditing(embedded);
  return embedded;
}
