// Starts an exported file: a plain script, which inflates the modules that `export/bundle.py` gathered.
// They are given data: addresses, which work alike from disk and in a frame with no origin.
(async () => {
  const packed = /** @type {HTMLElement} */ (document.getElementById("modules"));
  const bytes = Uint8Array.from(atob(packed.textContent ?? ""), (letter) => letter.charCodeAt(0));
  /** @type {Record<string, string>} */
  const modules = await new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
  ).json();
  const imports = Object.fromEntries(
    Object.entries(modules).map(([name, text]) => [
      name,
      `data:text/javascript;charset=utf-8,${encodeURIComponent(`${text}\n//# sourceURL=${name}`)}`,
    ]),
  );
  const map = { type: "importmap", textContent: JSON.stringify({ imports }) };
  document.head.append(Object.assign(document.createElement("script"), map));
  await import(String(packed.dataset.entry));
})();
