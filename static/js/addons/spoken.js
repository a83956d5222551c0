// What a screen reader is told: each panel's description, and where play came to rest.
/** @import { Figure } from "../figure/figure.js" */
import { description } from "../figure/describe.js";

/** Steps that come closer together than this, in ms, are not worth reading out one by one. */
const REST = 300;

/** @param {Figure} figure */
export function install({ element, narration, session, playback, stage }) {
  const voice = Object.assign(document.createElement("p"), { className: "unseen", ariaLive: "polite" });
  element.append(voice);
  /** @param {string} selector */
  const text = (selector) => narration.querySelector(selector)?.textContent?.trim() ?? "";
  /** @param {boolean} busy */
  const hush = (busy) => narration.querySelector(".caption")?.setAttribute("aria-busy", String(busy));
  const describe = () => {
    for (const [id, plot] of stage.plots)
      plot.canvas.setAttribute("aria-description", description(plot.panel, stage.picture[id] ?? []));
  };

  let [timer, played] = [0, false];
  const rest = () => {
    timer = 0;
    if (playback.playing || session.dragging) return;
    hush(false);
    describe();
    // The caption is silent during play, and does not change when play stops.
    voice.textContent = [played ? text(".caption") : "", text(".ending p")].join(" ").trim();
    played = false;
  };
  const stir = () => {
    played ||= playback.playing;
    hush(timer !== 0);
    clearTimeout(timer);
    timer = setTimeout(rest, REST);
  };
  session.watch(stir);
  playback.watchers.add(stir);
  describe();
}
