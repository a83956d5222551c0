// How far this person has got. It is kept in their browser, and the server never hears of it.

const KEY = "mlsteps.lessons";

/**
 * @typedef {object} Progress
 * @property {number} [read] the share of the lesson that has been on the screen
 * @property {string} [section] the id of the last heading reached
 * @property {number} [when] it was last read
 * @property {Record<string, number[]>} [picks] the choices made, in order, by question
 * @property {boolean} [answered] whether every question has been
 */

/** @returns {Record<string, Progress>} by lesson */
export function progress() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {}; // a sandboxed frame has no storage
  }
}

/** @param {Progress} [lesson] */
export const isDone = (lesson) => Boolean(lesson?.answered && lesson.read === 1);

/**
 * @param {string} id
 * @param {Progress} change
 */
export function remember(id, change) {
  const all = progress();
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...all, [id]: { ...all[id], ...change, when: Date.now() } }));
  } catch {}
}

/**
 * @param {string} id
 * @param {HTMLElement} article
 */
export function keepPlace(id, article) {
  const blocks = [...article.children];
  const sight = new IntersectionObserver((entries) => {
    const seen = entries
      .filter((entry) => entry.isIntersecting)
      .map(({ target }) => blocks.indexOf(target) + 1);
    const reached = Math.max(0, ...seen);
    if (reached / blocks.length <= (progress()[id]?.read ?? 0)) return;
    // What has only just come up from below is still unread, so the place is the heading above the middle.
    const passed = blocks.filter(
      (block) => block.matches("h2") && block.getBoundingClientRect().top < innerHeight / 2,
    );
    remember(id, { read: reached / blocks.length, section: passed.at(-1)?.id ?? "" });
  });
  for (const block of blocks) sight.observe(block);
}
