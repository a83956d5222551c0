// The embed page's entry. The player is neither fetched nor run until the frame is seen or its parent asks.
import { address, boot } from "../boot.js";

/** @type {MessageEvent[]} What the parent said before there was a figure to hear it. */
const early = [];
const waiting = new AbortController();

await new Promise((wake) => {
  const observer = new IntersectionObserver((entries) => entries.some((e) => e.isIntersecting) && wake(null));
  observer.observe(document.body);
  waiting.signal.addEventListener("abort", () => observer.disconnect());
  /** @param {MessageEvent} event */
  const keep = (event) => {
    if (event.source !== parent) return;
    early.push(event);
    if (String(event.data?.type).startsWith("mlsteps:")) wake(null);
  };
  addEventListener("message", keep, { signal: waiting.signal });
});

for (const path of boot.player) {
  const href = address(`static/${path}`).href;
  document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
}
const embedded = await (await import("./framed.js")).start();
waiting.abort();
for (const { data, source } of early) dispatchEvent(new MessageEvent("message", { data, source }));
// For the browser's console, and for tests.
Object.assign(window, { embedded });
await embedded.figure.ready;
document.body.dataset.ready = "";
