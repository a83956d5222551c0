// A table of ratings as a spec lists it, and the edits that make another. None changes the one that it is given.

/**
 * @typedef {[user: string, item: string, rating: number]} Rating
 * @typedef {{ratings: Rating[], users: string[], items: string[]}} Table
 * @typedef {"user" | "item"} Side
 */

const PLACE = { user: 0, item: 1 };

/**
 * @param {Table} table
 * @param {Side} side
 */
export const namesOf = (table, side) => (side === "user" ? table.users : table.items);

/**
 * @param {Table} table
 * @param {string} user
 * @param {string} item
 * @param {number | null} rating null for a gap
 * @returns {Table}
 */
export function rated(table, user, item, rating) {
  const ratings = table.ratings.filter((other) => other[0] !== user || other[1] !== item);
  if (rating !== null) ratings.push([user, item, rating]);
  return { ...table, ratings };
}

/**
 * @param {Table} table
 * @param {Side} side
 * @param {string} from
 * @param {string | null} to null removes it, and its ratings
 * @returns {Table}
 */
export function renamed(table, side, from, to) {
  const at = PLACE[side];
  /** @type {(rating: Rating) => Rating[]} */
  const moved = ([user, item, value]) => (to === null ? [] : [at ? [user, to, value] : [to, item, value]]);
  return {
    ...table,
    [`${side}s`]: namesOf(table, side).flatMap((name) => (name === from ? (to ?? []) : name)),
    ratings: table.ratings.flatMap((rating) => (rating[at] === from ? moved(rating) : [rating])),
  };
}

/**
 * With one more user or item, under a name that is free.
 * @param {Table} table
 * @param {Side} side
 * @returns {Table}
 */
export function grown(table, side) {
  const names = namesOf(table, side);
  const stem = side === "user" ? "User" : "Item";
  let number = names.length + 1;
  while (names.includes(`${stem} ${number}`)) number++;
  return { ...table, [`${side}s`]: [...names, `${stem} ${number}`] };
}

/**
 * The ratings of these users, by user and then by item. A cell that was rated twice has both.
 * @param {Table} table
 * @param {string[]} users
 */
export function rowsOf(table, users) {
  /** @type {Map<string, Map<string, number[]>>} */
  const rows = new Map(users.map((user) => [user, new Map()]));
  for (const [user, item, value] of table.ratings) {
    const row = rows.get(user);
    if (row && !row.get(item)?.push(value)) row.set(item, [value]);
  }
  return rows;
}
