import { boot } from "../boot.js";
import { server } from "../run/server.js";
import { Session } from "../run/session.js";
import { followAddress } from "./address.js";
import { Studio } from "./studio.js";

const studio = new Studio(new Session(boot.algorithm, server));
// For the browser's console, and for tests.
Object.assign(window, { studio });

/** @param {string} path of a module that exports `install(studio)` */
const install = async (path) => (await import(`../${path}.js`)).install(studio);

const { input } = boot.algorithm;
await Promise.all([followAddress(studio), input && install(`inputs/${input}`)]);
await studio.figure.drawn;
const features = boot.features.map((/** @type {string} */ name) => install(`features/${name}`));
await Promise.all([studio.figure.ready, ...features]);
document.body.dataset.ready = "";
