// Presenter mode: the figure alone, in type for the back row, run from a clicker.
/** @import { Studio } from "../pages/studio.js" */
import { html, nothing } from "../../vendor/lit.js";
import { KEYS } from "../figure/keys.js";
import { Clicker } from "../present/clicker.js";
import { heading } from "../present/heading.js";
import { Presenting } from "../present/mode.js";

/** @param {Studio} studio */
export function install(studio) {
  const { session } = studio;
  const { playback } = studio.figure;
  const clicker = new Clicker(playback, session);
  const mode = new Presenting({
    go: (way, press) => clicker.go(way, press),
    playback: () => playback,
    changing: (on) => () => {
      if (on) studio.options.present = "1";
      else delete studio.options.present;
    },
    changed: () => studio.render(),
    // A setting that kept the focus would keep the clicker's keys too.
    entered: () =>
      studio.figure.element.querySelector("input")?.focus({ preventScroll: true, focusVisible: false }),
    home: () => document.getElementById("present"),
  });

  studio.add("heading", 10, () => (mode.on ? html`${heading(session)}${mode.leaveButton()}` : nothing));
  studio.add(
    "actions",
    30,
    () =>
      html`<button id="present" class="roomy" title="Full screen, for a hall (P or F5)" @click=${() => mode.enter()}>Present</button>`,
  );
  studio.add("heading", 20, () => mode.cover());
  studio.onRender.add(() => {
    const next = session.algorithm.scenarios[clicker.place + 1];
    playback.setSequel(
      !mode.on || studio.figure.comparison
        ? ""
        : next
          ? `Next scenario: ${next.title}`
          : "That was the last scenario",
    );
  });
  KEYS.set("Presenting", [
    ["P F5", "Present"],
    ["PageDown PageUp", "Step, and then change scenario. Hold to hurry"],
    ["F5", "Play or pause"],
    ["B .", "Blank the screen. From there, PageDown skips to the end of the run"],
    ["Escape", "Stop presenting"],
  ]);
  if (studio.options.present === "1") mode.show(true);
}
