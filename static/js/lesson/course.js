// The gallery's list of lessons: marks how far this person has got, and leads them on from there.
import { part } from "../boot.js";
import { isDone, progress } from "./progress.js";

function mark() {
  const all = progress();
  const lessons = [...document.querySelectorAll("a[data-lesson]")].map((element) => {
    const link = /** @type {HTMLAnchorElement} */ (element);
    return { link, title: part("span", link).textContent, kept: all[link.dataset.lesson ?? ""] };
  });
  for (const { link, title, kept } of lessons.filter(({ kept }) => kept)) {
    // The ring closes only when the questions are answered too.
    link.style.setProperty("--read", String(Math.min(kept.read ?? 0, 0.9)));
    link.toggleAttribute("data-done", isDone(kept));
    link.ariaLabel = `${title}, ${isDone(kept) ? "finished" : "begun"}`;
    if (isDone(kept)) part("i", link).textContent = "✓";
  }

  const times = lessons.map(({ kept }) => kept?.when ?? 0);
  if (!times.some(Boolean)) return;
  const latest = times.indexOf(Math.max(...times));
  const next = [...lessons.slice(latest), ...lessons].find(({ kept }) => !isDone(kept));
  const { link, title, kept } = next ?? lessons[0];
  Object.assign(part("#begin"), {
    href: link.href + (next && kept?.section ? `#${kept.section}` : ""),
    textContent: next ? "Continue" : "Read again",
  });
  const done = lessons.filter(({ kept }) => isDone(kept)).length;
  part(".begin span").textContent = next
    ? `“${title}”${done ? ` · ${done} of ${lessons.length} finished` : ""}`
    : "You have finished every lesson.";
}

export function showProgress() {
  mark();
  addEventListener("pageshow", mark); // the Back button brings the page back as it was
}
