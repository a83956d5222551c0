// The author's choices for an embedded figure, its live preview, and the code to paste.
/** @import { Sharing } from "./tabs.js" */
import { html, nothing, repeat } from "../../vendor/lit.js";
import { primarySettings } from "../embed/options.js";
import { questionsOf, wantsQuiz } from "../quiz/questions.js";
import { control } from "../sidebar/control.js";
import { applying } from "../sidebar/settings.js";
import { advice, copyable, onLoopback } from "./parts.js";
import { SNIPPETS } from "./snippets.js";

const HEIGHT = 480;
const BAR_ROW = 40;

/**
 * A control's schema for choosing any of these.
 * @param {string} title
 * @param {Record<string, string>} names
 */
const anyOf = (title, names) => ({ title, type: "array", items: { enum: Object.keys(names) }, names });

function hosting() {
  if (location.protocol === "https:" && !onLoopback()) return nothing;
  const cause = onLoopback()
    ? "This server is on your own computer, so the figure would show only here."
    : "An https course page cannot frame this plain http server.";
  return advice(
    html`<strong>${cause}</strong> Host mlsteps on https, or use Export for a file that needs no server.`,
  );
}

/** @param {Sharing} sharing */
export async function embedTab(sharing) {
  const { sessions, comparison, playback } = sharing.studio.figure;
  const panels = Object.fromEntries(
    sessions
      .toReversed()
      .flatMap(({ run }) => run?.panels ?? [])
      .map(({ id, title }) => [id, title || id]),
  );
  const showing = comparison?.figures
    .flatMap((side) => comparison.showing(side))
    .map(({ panel }) => panel.id);
  const settings = sessions.flatMap(applying);
  const last = Math.max(0, playback.session.run?.last ?? 0);
  const title = [...new Set(sessions.map(({ algorithm }) => algorithm.title))].join(" beside ");
  const asks = !comparison && questionsOf(sessions[0].run).length > 0;
  const schemas = {
    controls: { title: "Controls", enum: ["none", "player", "all"] },
    settings: anyOf(
      "Settings to show",
      Object.fromEntries(settings.map(([name, { title }]) => [name, title])),
    ),
    panels: anyOf("Panels", panels),
    theme: { title: "Theme", enum: ["auto", "light", "dark"], names: { auto: "The reader's" } },
    quiz: { title: "Quiz the reader", type: "boolean" },
    autoplay: { title: "Play when seen", type: "boolean" },
    loop: { title: "Loop", type: "boolean" },
    from: { title: "From step", type: "integer" },
    to: { title: "to", type: "integer" },
    kind: { title: "Code for", enum: Object.keys(SNIPPETS), names: { "reveal.js": "reveal.js" } },
  };
  /** @type {Record<keyof typeof schemas, any>} */
  const chosen = {
    controls: "player",
    settings: [],
    panels: Object.keys(panels).filter((id) => showing?.includes(id) ?? true),
    theme: "light",
    quiz: wantsQuiz(sharing.studio.options),
    autoplay: false,
    loop: false,
    from: 0,
    to: last,
    kind: "HTML",
  };
  const rising = () =>
    [chosen.from, chosen.to].every(Number.isInteger) &&
    0 <= chosen.from &&
    chosen.from < Math.min(chosen.to, last);

  const write = () =>
    sharing.link("embed", {
      controls: chosen.controls,
      ...(chosen.settings.length || chosen.controls === "all" ? { settings: chosen.settings.join() } : {}),
      ...(comparison || chosen.panels.length < Object.keys(panels).length
        ? { panels: chosen.panels.join() }
        : {}),
      theme: chosen.theme,
      ...(chosen.quiz || sharing.studio.options.quiz ? { quiz: String(Number(chosen.quiz)) } : {}),
      ...(chosen.autoplay && !chosen.quiz ? { autoplay: "1" } : {}),
      ...(chosen.loop && rising() ? { loop: `${chosen.from}-${chosen.to >= last ? "end" : chosen.to}` } : {}),
    });
  let link = await write();

  /** @param {keyof typeof schemas} name */
  const choice = (name) =>
    control(schemas[name], {
      value: chosen[name],
      invalid: (name === "from" || name === "to") && !rising(),
      release: () => {},
      async set(value) {
        if (name === "panels" && !value.length) return;
        if (name === "controls" && value === "all" && !chosen.settings.length)
          chosen.settings = Object.keys(schemas.settings.names).filter((name) =>
            sessions.some(({ algorithm }) => primarySettings(algorithm).includes(name)),
          );
        chosen[name] = value;
        link = await write();
        sharing.refresh();
      },
    });

  return () => {
    const { code, how } = SNIPPETS[chosen.kind];
    const height =
      HEIGHT +
      BAR_ROW *
        (Math.ceil((chosen.settings.length * sessions.length) / 2) + Number(chosen.controls === "all"));
    // A new frame each time: one whose address is changed adds to the page's history.
    const preview = repeat(
      [link],
      (key) => key,
      (key) => html`<iframe title="Preview" sandbox="allow-scripts" src=${key}></iframe>`,
    );
    return html`<div class="share-embed">
      <div class="share-choices">
        ${choice("controls")} ${settings.length ? choice("settings") : nothing}
        ${Object.keys(panels).length > 1 ? choice("panels") : nothing} ${choice("theme")}
        ${asks ? choice("quiz") : nothing} ${chosen.quiz ? nothing : choice("autoplay")} ${choice("loop")}
        ${chosen.loop ? html`<div class="share-range">${choice("from")} ${choice("to")}</div>` : nothing}
        ${chosen.loop && !rising() ? html`<p class="hint" role="alert">Give a rising range of steps, from 0 to ${last}.</p>` : nothing}
        ${hosting()}
      </div>
      <div class="share-result">
        ${preview} ${choice("kind")} ${copyable("code", code({ link, title, height }))}
        <p class="hint">${how}</p>
      </div>
    </div>`;
  };
}
