// The Share dialog: a frame for its tabs.
/** @import { Studio } from "../pages/studio.js" */
/** @import { Sharing, Tab } from "./tabs.js" */
import { html, nothing, render, repeat } from "../../vendor/lit.js";
import { part } from "../boot.js";
import { ICONS } from "../figure/icons.js";
import { linkTo } from "../link.js";
import { Problem } from "../run/server.js";
import { embedTab } from "./embed-tab.js";
import { linkTab } from "./link-tab.js";
import { advice } from "./parts.js";
import { addTab, tabs } from "./tabs.js";

/** The options that belong to the moment. The rest are about this person's own screen. */
const SHARED = ["quiz"];

addTab({ order: 10, title: "Link", open: linkTab });
addTab({ order: 20, title: "Embed", open: embedTab });

/** @param {Studio} studio */
export function share(studio) {
  if (document.querySelector("dialog.share")) return;
  studio.figure.playback.pause();
  const { sessions, comparison, playback } = studio.figure;
  const { spec, scenario } = studio.session;
  const { waiting, index, target } = playback.session;
  const problem = sessions.find(({ problem }) => problem?.kind === "refused")?.problem;
  const shared = comparison ? ["panels"] : SHARED;
  const kept = Object.fromEntries(Object.entries(studio.options).filter(([name]) => shared.includes(name)));
  const dialog = Object.assign(document.createElement("dialog"), { className: "share" });
  /** @type {Map<Tab, () => unknown>} */
  const views = new Map();
  let current = tabs[0];

  /** @type {Sharing} */
  const sharing = {
    studio,
    async link(page = "play", options = {}) {
      if (problem) throw new Problem("refused", `There is no run to share. ${problem.message}`);
      return linkTo(spec, {
        page,
        step: waiting ? target : index,
        scenario,
        versus: comparison?.versus,
        options: { ...kept, ...options },
      });
    },
    refresh: () => render(view(), dialog),
  };

  /** @param {Tab} tab */
  const choose = async (tab) => {
    current = tab;
    sharing.refresh();
    if (views.has(tab)) return;
    const opened = await tab.open(sharing).catch((error) => {
      if (!(error instanceof Problem)) throw error;
      return () => advice(error.message);
    });
    views.set(tab, opened);
    sharing.refresh();
  };

  /** @param {KeyboardEvent} event */
  const move = (event) => {
    const way = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!way) return;
    choose(tabs[(tabs.indexOf(current) + way + tabs.length) % tabs.length]);
    part("[aria-selected=true]", dialog).focus();
  };

  const view = () => html`<header>
      <h2>Share this moment</h2>
      <div role="tablist" aria-label="Ways to share" @keydown=${move}>
        ${tabs.map(
          (
            tab,
          ) => html`<button role="tab" aria-selected=${tab === current} tabindex=${tab === current ? 0 : -1}
            @click=${() => choose(tab)}>${tab.title}</button>`,
        )}
      </div>
      <button class="icon-button" aria-label="Close" @click=${() => dialog.close()}>${ICONS.close}</button>
    </header>
    ${repeat(
      [current],
      (tab) => tab,
      (tab) => html`<div role="tabpanel" aria-label=${tab.title}>${views.get(tab)?.() ?? nothing}</div>`,
    )}`;

  dialog.setAttribute("aria-label", "Share");
  dialog.addEventListener("close", () => dialog.remove());
  part("[data-slot=dialogs]").append(dialog);
  choose(current);
  dialog.showModal();
}
