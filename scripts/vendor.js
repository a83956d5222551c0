// Builds static/vendor from the npm packages pinned in package.json: `npm ci && node scripts/vendor.js`.
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import subsetFont from "subset-font";

const OUT = "static/vendor";

/** Each module re-exports only what we use. Its source also serves as its types. */
const MODULES = {
  lit: `export { html, nothing, render, svg } from "lit-html";
export { live } from "lit-html/directives/live.js";
export { repeat } from "lit-html/directives/repeat.js";
`,
  d3: `export { ticks } from "d3-array";
export { contours } from "d3-contour";
`,
  temml: `export { default as temml } from "temml";
`,
  gifenc: `export { applyPalette, GIFEncoder, quantize } from "gifenc/dist/gifenc.esm.js";
`,
};

const LICENSED = [
  "lit-html",
  "d3-array",
  "d3-contour",
  "temml",
  "gifenc",
  "inter-ui",
  "@fontsource/stix-two-math",
  "swagger-ui-dist",
];

/** @param {...[number, number]} ranges */
const characters = (...ranges) =>
  ranges
    .flatMap(([from, to]) => Array.from({ length: to - from + 1 }, (_, i) => String.fromCodePoint(from + i)))
    .join("");

const SIGNS = "−×·±≈≠≤≥∞∂∑√←→↑↓–—‘’“”…•€✓✗";

await rm(OUT, { recursive: true, force: true });
await mkdir(OUT, { recursive: true });

for (const [name, contents] of Object.entries(MODULES)) {
  const stdin = { contents, resolveDir: "." };
  await build({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    legalComments: "none",
    outfile: `${OUT}/${name}.js`,
  });
  await writeFile(`${OUT}/${name}.d.ts`, contents);
}

const text = `${characters([0x20, 0x7e], [0xa0, 0xff], [0x2070, 0x2089])}${SIGNS}αβγδεηθλμσΣΔŷ`;
const inter = await readFile("node_modules/inter-ui/variable/InterVariable.woff2");
const axes = { opsz: 14, wght: { min: 400, max: 700 } };
await writeFile(
  `${OUT}/inter.woff2`,
  await subsetFont(inter, text, { targetFormat: "woff2", variationAxes: axes }),
);

// ASCII, Greek, accents; then the bold and italic letters, the italic Greek and the bold digits of mathematics.
const maths = characters(
  [0x20, 0x7e],
  [0x391, 0x3c9],
  [0x302, 0x305],
  [0x1d400, 0x1d467],
  [0x1d6fc, 0x1d71b],
  [0x1d7ce, 0x1d7d7],
);
const stix = await readFile(
  "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
);
const symbols = `${SIGNS}ℎℓ∇∈∉∏‖∣⋅⋯⇒⊤′ˆ¯‾⌊⌋⟨⟩∘⊙∝\u00a0`;
await writeFile(`${OUT}/maths.woff2`, await subsetFont(stix, maths + symbols, { targetFormat: "woff2" }));

for (const file of ["swagger-ui-bundle.js", "swagger-ui-bundle.js.LICENSE.txt", "swagger-ui.css"]) {
  await copyFile(`node_modules/swagger-ui-dist/${file}`, `${OUT}/${file}`);
}

let notices = "The files in this folder are built from these packages, under these licences.\n";
for (const name of LICENSED) {
  const folder = `node_modules/${name}`;
  const { version } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  notices += `\n${"=".repeat(78)}\n${name} ${version}\n`;
  for (const file of (await readdir(folder)).filter((file) => /^(LICENSE|NOTICE)/.test(file)).sort()) {
    notices += `\n${await readFile(`${folder}/${file}`, "utf8")}`;
  }
}
await writeFile(`${OUT}/NOTICES.txt`, notices);
