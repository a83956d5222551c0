// Colour roles, as the stylesheet has them for an element.

const HUES = 15;
const ROLES = ["ground", "panel", "rule", "ink", "muted", "faint", "accent", "surface", "good", "bad"];

/**
 * @typedef {object} Theme
 * @property {(role: string) => string} colour
 * @property {(role: string) => string} text the same, dark or light enough to read
 * @property {(size: number, bold?: boolean) => string} font
 * @property {number} scale how much larger than on a laptop everything is drawn
 */

/**
 * The custom property that holds a role's colour.
 * @param {string} role
 * @param {boolean} [forText]
 */
export function property(role, forText = false) {
  if (/^c\d+$/.test(role)) return `--${forText ? "t" : "c"}${Number(role.slice(1)) % HUES}`;
  return `--${!ROLES.includes(role) ? "ink" : forText && role === "faint" ? "muted" : role}`;
}

/**
 * @param {Element} element
 * @returns {Theme}
 */
export function themeOf(element) {
  const style = getComputedStyle(element);
  const names = [...ROLES, ...Array.from({ length: HUES }, (_, i) => [`c${i}`, `t${i}`]).flat()];
  const values = new Map(names.map((name) => [`--${name}`, style.getPropertyValue(`--${name}`).trim()]));
  const family = style.fontFamily;
  return {
    colour: (role) => values.get(property(role)) ?? "",
    text: (role) => values.get(property(role, true)) ?? "",
    font: (size, bold = false) => `${bold ? 600 : 400} ${size}px ${family}`,
    scale: Number(style.getPropertyValue("--plot-scale")) || 1,
  };
}

/**
 * Black or white, whichever reads better on this colour.
 * @param {string} hex as #rrggbb
 */
export function inkOn(hex) {
  const [r, g, b] = [1, 3, 5].map((at) => (Number.parseInt(hex.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.22 ? "#10141c" : "#ffffff";
}

/** @param {number} rgb as 0xRRGGBB */
export const hexOf = (rgb) => `#${rgb.toString(16).padStart(6, "0")}`;
