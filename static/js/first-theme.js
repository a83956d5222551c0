// A blocking script, so that a dark page never flashes white. Storage throws in a sandboxed frame.
{
  let theme = new URLSearchParams(location.search).get("theme") ?? document.documentElement.dataset.theme;
  try {
    theme ??= localStorage.getItem("mlsteps.theme") ?? undefined;
  } catch {}
  if (!theme || !["light", "dark", "contrast"].includes(theme)) {
    const wants = (/** @type {string} */ query) => matchMedia(`(${query})`).matches;
    theme = wants("prefers-contrast: more")
      ? "contrast"
      : wants("prefers-color-scheme: dark")
        ? "dark"
        : "light";
  }
  document.documentElement.dataset.theme = theme;
}
