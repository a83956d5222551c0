// A figure in a file of its own.
import { boot, part } from "../boot.js";
import { Embedded } from "../embed/embedded.js";
import { sweepSlider } from "../export/sweep.js";
import { recorded } from "../run/recorded.js";
import { Session } from "../run/session.js";

const session = new Session(boot.algorithm, recorded(boot.runs));
// A link's settings need a server. The sweep's slider stands in for them.
const embedded = new Embedded(
  part("#figure"),
  session,
  { controls: "all", ...boot.options, settings: "" },
  boot.versus,
);
// For the browser's console, and for tests.
Object.assign(window, { embedded });

const specs = boot.runs.slice(0, boot.own).map((/** @type {{spec: unknown}} */ run) => run.spec);
session.load(specs[boot.opening], { step: boot.step });
if (boot.sweep) embedded.add(() => sweepSlider(session, boot.sweep, specs));
await embedded.figure.ready;
document.body.dataset.ready = "";
