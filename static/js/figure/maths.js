// TeX to MathML. Temml is the largest part of the page, so it comes after the first picture.

/** @type {typeof import("../../vendor/temml.js").temml | undefined} */
let temml;
/** @type {Promise<void> | undefined} */
let loading;

export function loadMaths() {
  loading ??= import("../../vendor/temml.js").then((module) => {
    temml = module.temml;
  });
  return loading;
}

/**
 * An element for this formula. It is empty until `loadMaths` is done.
 * @param {string} tex
 * @param {boolean} [displayMode]
 */
export function maths(tex, displayMode = false) {
  const element = document.createElement("span");
  temml?.render(tex, element, { displayMode, throwOnError: false, wrap: "=" });
  return element;
}
