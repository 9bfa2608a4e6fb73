// The values of a form's fields: comparing them, putting them in words, and following a list's rows.

/**
 * Only a game knows the shape of its fields' values.
 * @typedef {Box.House["values"]} Values
 * @typedef {Values[string]} Value
 */

/** A row of a list carries a tag under this key, which stays with it whatever is typed over it. */
export const ROW = "#row";

/** @param {Value} value */
const isGroup = (value) => Boolean(value) && typeof value === "object" && !Array.isArray(value);
/** @param {Value} value */
const isEmpty = (value) => [null, undefined, false, ""].includes(value) || value.length === 0;
/** @param {Values} group */
const partsOf = (group) => Object.entries(group).filter(([key, part]) => key !== ROW && !isEmpty(part));
/** @param {Value} value @returns {Values[]} */
const rowsOf = (value) => (Array.isArray(value) ? value.filter(isGroup) : []);

/** @type {(values: Values, keep: (key: string) => boolean) => Values} */
export const only = (values, keep) => Object.fromEntries(Object.entries(values).filter(([key]) => keep(key)));
/** @type {(values: Values, change: (value: Value, key: string) => Value) => Values} */
export const mapValues = (values, change) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, change(value, key)]));

/** @param {Value} value @returns {unknown} */
function comparable(value) {
  if (isEmpty(value)) return null;
  if (Array.isArray(value)) return value.map(comparable);
  return isGroup(value) ? partsOf(value).sort() : value;
}

/** @param {Value} one @param {Value} other */
export const same = (one, other) => JSON.stringify(comparable(one)) === JSON.stringify(comparable(other));

/**
 * A value in words.
 * @param {Value} value @returns {string}
 */
export function shown(value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (isEmpty(value)) return "empty";
  if (Array.isArray(value)) return value.map(shown).join(", ");
  if (!isGroup(value)) return String(value);
  const details = partsOf(value)
    .filter(([key]) => key !== "name")
    .map(shownPart);
  return details.length ? `${value.name ?? ""} (${details.join(", ")})`.trim() : value.name;
}

/** @param {[string, Value]} part */
function shownPart([key, part]) {
  const title = key.replaceAll("_", " ");
  if (part === true) return title;
  return typeof part === "string" ? part : `${title} ${part}`;
}

/**
 * The box's value, with a tag on each row.
 * @param {Value} value
 */
export function tagged(value) {
  if (!Array.isArray(value)) return value ?? null;
  return value.map((entry, place) => (isGroup(entry) ? { ...entry, [ROW]: `${place} ${entry.name}` } : entry));
}

/**
 * A form's value, as the box takes it.
 * @param {Value} value @returns {Value}
 */
export function untagged(value) {
  if (Array.isArray(value)) return value.map(untagged);
  return isGroup(value) ? only(value, (key) => key !== ROW) : value;
}

/**
 * The rows of a list whose names have been typed over.
 * @param {string} key @param {Value} before @param {Value} after
 */
export function renamedRows(key, before, after) {
  const names = new Map(rowsOf(before).map((row) => [row[ROW], row.name]));
  return rowsOf(after)
    .map((row) => ({ key, old: names.get(row[ROW]), new: row.name }))
    .filter((entry) => entry.old && entry.new && entry.old !== entry.new);
}
