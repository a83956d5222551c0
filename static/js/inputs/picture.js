// The sidebar's data section, for an algorithm that takes a picture.
/** @import { Studio } from "../pages/studio.js" */
/** @import { Preset } from "../types.js" */
import { html, nothing } from "../../vendor/lit.js";
import { acceptFiles } from "./arrivals.js";

/** The longest side that the server clusters: `SIDE` in `image_segmentation/pictures.py`. */
const SIDE = 512;

/**
 * The picture upright, on white and scaled down, as a data: URL. Nothing else in the file, such as where
 * it was taken, is kept. A JPEG stays one, to fit in a link; any other keeps its exact colours.
 * @param {Blob} file
 */
async function scaledDown(file) {
  const whole = await createImageBitmap(file);
  const share = Math.min(1, SIDE / Math.max(whole.width, whole.height));
  const [width, height] = [whole.width, whole.height].map((side) => Math.max(1, Math.round(side * share)));
  const small = await createImageBitmap(whole, {
    resizeWidth: width,
    resizeHeight: height,
    resizeQuality: "high",
  });
  whole.close();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  ctx.fillStyle = "#fff";
  ctx.fillRect(0, 0, width, height);
  ctx.drawImage(small, 0, 0, width, height);
  return canvas.toDataURL(file.type === "image/jpeg" ? "image/jpeg" : "image/png", 0.92);
}

/** @param {Studio} studio */
export function install(studio) {
  const { session } = studio;
  const photos = /** @type {(Preset & {thumbnail: string})[]} */ (session.algorithm.datasets);
  /** @type {string | null} The person's latest picture, which keeps its button while they try the others. */
  let own = null;
  /** @type {Blob | null} */ let newest = null;
  let fault = "";

  /** @param {Blob | undefined} file */
  const bring = async (file) => {
    if (!file) return;
    newest = file;
    const image = await scaledDown(file).catch(() => null);
    if (file !== newest) return;
    fault = image ? "" : "This file cannot be read as a picture. Choose a JPEG or PNG.";
    if (image) session.useData({ image });
    else studio.render();
  };
  const picker = Object.assign(document.createElement("input"), {
    type: "file",
    accept: "image/jpeg,image/png",
  });
  picker.addEventListener("change", () => {
    bring(picker.files?.[0]);
    picker.value = "";
  });
  acceptFiles(bring);
  session.watch((change) => {
    if (change === "load" || change === "edit") fault = "";
  });

  /** @type {(title: string, source: string, data: Record<string, string>) => unknown} */
  const button = (title, source, data) => {
    const chosen = Object.entries(data).every(([name, value]) => session.spec.data[name] === value);
    return html`<button aria-label=${title} title=${title} aria-pressed=${chosen} @click=${() => session.useData(data)}><img alt="" src=${source} /></button>`;
  };
  studio.add("data", 10, () => {
    const { preset, image } = session.spec.data;
    if (typeof image === "string") own = image;
    // A link may hold bare base64, and a browser tells JPEG from PNG by content.
    const shown = own?.startsWith("data:") ? own : `data:image/png;base64,${own}`;
    const credit = photos.find(({ id }) => id === preset)?.credit;
    return html`<div class="presets photos" role="group" aria-label="Pictures">
        ${photos.map(({ id, title, thumbnail }) => button(title, thumbnail, { preset: id }))}
        ${own ? button("Your picture", shown, { image: own }) : nothing}
      </div>
      ${credit ? html`<p class="hint">${credit}</p>` : nothing}
      <div class="choices"><button title="A JPEG or PNG. You can also drop or paste one" @click=${() => picker.click()}>Use my own picture…</button></div>
      ${fault ? html`<p class="hint unreadable" role="alert">${fault}</p>` : nothing}`;
  });
}
