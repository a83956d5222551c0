// Presenter mode: the figure alone, in type for the back row, run from a clicker.
/** @import { Studio } from "../pages/studio.js" */
import { html, nothing } from "../../vendor/lit.js";
import { ICONS } from "../figure/icons.js";
import { KEYS, listen } from "../figure/keys.js";
import { Clicker } from "../present/clicker.js";
import { heading } from "../present/heading.js";

/** The plots' scale on a screen of 1440 by 810. On any other, type takes the same share of the screen. */
const SCALE = 1.45;

const root = document.documentElement;

function resize() {
  const share = Math.min(Math.sqrt((innerWidth * innerHeight) / (1440 * 810)), innerHeight / 810);
  root.style.setProperty("--hall-scale", Math.max(1, SCALE * share).toFixed(2));
}

/** @param {Studio} studio */
export function install(studio) {
  const { session } = studio;
  const { playback } = studio.figure;
  const clicker = new Clicker(playback);
  const on = () => "presenting" in root.dataset;
  let blank = false;

  /** @param {boolean} wanted */
  const show = (wanted) => {
    root.toggleAttribute("data-presenting", wanted);
    if (wanted) studio.options.present = "1";
    else delete studio.options.present;
    blank = false;
    resize();
    studio.render();
  };
  const enter = () => {
    show(true);
    // A setting that kept the focus would keep the clicker's keys too.
    studio.figure.element.querySelector("input")?.focus({ preventScroll: true, focusVisible: false });
    root.requestFullscreen?.().catch(() => {}); // a frame may not allow it, and the mode works without
  };
  const leave = () => {
    show(false);
    if (document.fullscreenElement) document.exitFullscreen();
    document.getElementById("present")?.focus();
  };
  /** @param {boolean} wanted */
  const cover = (wanted) => {
    blank = wanted;
    if (blank) playback.pause();
    studio.render();
  };
  /** @type {(way: 1 | -1) => (event: KeyboardEvent) => void} */
  const click = (way) => (event) => {
    const far = blank;
    if (blank) cover(false);
    clicker.go(way, { held: event.repeat, far });
  };

  const resume = () => {
    enter();
    playback.toggle();
  };
  // F5 would otherwise reload the page in the middle of a lecture, whatever has the focus.
  listen(
    document,
    { F5: () => (on() ? resume() : enter()), p: () => (on() ? leave() : enter()) },
    { always: ["F5"] },
  );
  const toggleBlank = () => cover(!blank);
  listen(
    root,
    { PageDown: click(1), PageUp: click(-1), b: toggleBlank, B: toggleBlank, ".": toggleBlank },
    { when: on },
  );
  // Last of all, so that whatever else Escape can close is closed first.
  listen(window, { Escape: () => (blank ? cover(false) : leave()) }, { when: on });
  document.addEventListener("fullscreenchange", () => on() && !document.fullscreenElement && leave());
  addEventListener("resize", () => on() && resize());

  studio.add("heading", 10, () =>
    on()
      ? html`${heading(session)}
          <button class="icon-button leave" aria-label="Stop presenting" title="Stop presenting (Escape)" @click=${leave}>${ICONS.close}</button>`
      : nothing,
  );
  studio.add(
    "actions",
    30,
    () =>
      html`<button id="present" class="roomy" title="Full screen, for a hall (P or F5)" @click=${enter}>Present</button>`,
  );
  studio.add("heading", 20, () =>
    blank
      ? html`<button class="blank" aria-label="The screen is blank. Show it again" @click=${toggleBlank}></button>`
      : nothing,
  );
  studio.onRender.add(() => {
    const next = session.algorithm.scenarios[clicker.place + 1];
    playback.setSequel(!on() ? "" : next ? `Next scenario: ${next.title}` : "That was the last scenario");
  });
  KEYS.set("Presenting", [
    ["P F5", "Present"],
    ["PageDown PageUp", "Step, and then change scenario. Hold to hurry"],
    ["F5", "Play or pause"],
    ["B .", "Blank the screen. From there, PageDown skips to the end of the run"],
    ["Escape", "Stop presenting"],
  ]);
  if (studio.options.present === "1") show(true);
}
