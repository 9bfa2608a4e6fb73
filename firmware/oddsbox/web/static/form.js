// A form from a game's description of its fields. It judges nothing: the box does that.

/** @import { Value, Values } from "./values.js" */
import { all, el, one } from "./dom.js";
import { offerPresets } from "./presets.js";
import { failure } from "./requests.js";
import { ROW, shown } from "./values.js";

/**
 * @typedef {Box.Mistake["path"]} Path
 * @typedef {{box?: HTMLElement | null, title: string, note?: HTMLElement}} Place Where a mistake is shown.
 *
 * @typedef {object} Control
 * @property {HTMLElement} node
 * @property {() => Value} read gives null for a field that is left empty
 * @property {(path: Path) => Place | undefined} [locate] in one that holds others, follows a mistake's path
 */

let ids = 0;
const newId = () => `field-${++ids}`;

/** @param {Box.Field[]} fields @param {Values} values @param {Values} defaults */
export function form(fields, values, defaults = {}) {
  const parts = new Map(fields.map((field) => [field.key, captioned(field, values[field.key], defaults[field.key])]));
  return {
    parts,
    nodes: [...parts.values()].map(({ node }) => node),
    read: () => Object.fromEntries([...parts].map(([key, part]) => [key, part.read()])),
    /** @param {Path} path */
    locate: ([key, ...rest]) => parts.get(String(key))?.locate(rest),
  };
}

/**
 * Put each mistake beside its box, in place of any earlier ones. Gives those that have no box.
 * @param {ReturnType<typeof form>} form @param {Box.Mistake[]} mistakes
 */
export function markMistakes({ nodes, locate }, mistakes) {
  nodes.forEach(unmark);
  const placed = mistakes.map((mistake) => ({ ...mistake, place: locate(mistake.path) }));
  for (const { place, text } of placed) if (place) mark(place, text);
  return placed.filter(({ place }) => !place);
}

/**
 * Mark what the box has refused. Gives its words, unless the marks say it all.
 * @param {Parameters<typeof markMistakes>[0]} form @param {unknown} error
 */
export function markRefusal(form, error) {
  const { message, refusal } = failure(error);
  const mistakes = refusal?.mistakes ?? [];
  return markMistakes(form, mistakes).length || !mistakes.length ? message : "";
}

/** @param {HTMLElement} node */
function unmark(node) {
  node.classList.remove("wrong");
  for (const note of node.querySelectorAll(".refusal")) note.replaceChildren();
  for (const box of node.querySelectorAll("[aria-invalid]")) box.removeAttribute("aria-invalid");
}

/** @param {Place & {field: HTMLElement, note: HTMLElement}} place @param {string} text */
function mark({ field, box, title, note }, text) {
  field.classList.add("wrong");
  note.append(el("span", {}, `${title} ${text}`));
  if (!box) return;
  box.setAttribute("aria-invalid", "true");
  describe(box, note);
}

/** @param {HTMLElement} node @param {HTMLElement} note */
function describe(node, note) {
  const others = node.getAttribute("aria-describedby")?.split(" ") ?? [];
  node.setAttribute("aria-describedby", [...new Set([...others, note.id])].join(" "));
}

/** @param {HTMLElement} node */
const changed = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));
/** @param {HTMLElement} node */
const boxIn = (node) => all("input, select, textarea", node)[0] ?? node;
const refusalNote = () => el("p.refusal", { id: newId() });

/** @param {Box.Field} field @param {Value} value @param {Value} usual */
function captioned(field, value, usual) {
  const inner = control(field, value, usual);
  const [hint, note] = [el("p.hint", { id: newId() }, hintFor(field, usual)), refusalNote()];
  const isSeveral = field.type === "many" || field.type === "group";
  const box = isSeveral ? null : Object.assign(boxIn(inner.node), { id: newId() });
  const node = box
    ? el(`div.field.${field.type}`, {}, el("label", { htmlFor: box.id }, field.label), inner.node, hint, note)
    : el("fieldset.field", {}, el("legend", {}, field.label), inner.node, hint, note);
  for (const each of [hint, note]) describe(box ?? node, each);

  /** @param {Path} path */
  function locate(path) {
    const place = path.length ? inner.locate?.(path) : { box, title: field.label };
    return place && { note, ...place, field: node };
  }

  /** @param {number} number */
  function showDefault(number) {
    hint.textContent = hintFor(field, number);
    box?.setAttribute("placeholder", String(number));
  }

  return { node, read: inner.read, locate, showDefault };
}

/** @param {Box.Field} field @param {Value} usual */
function hintFor({ hint }, usual) {
  if (typeof usual === "number") return `${hint} Default\u00a0${usual}.`.trim();
  return Array.isArray(usual) && usual.length ? `${hint} With no rows, it is ${shown(usual)}.`.trim() : hint;
}

/** @param {Box.Field} field @returns {{name: string, autocomplete: "off"}} */
const named = (field) => ({ name: field.key, autocomplete: "off" });

/** @param {string} sign @param {string} name @param {() => void} onclick */
function iconButton(sign, name, onclick) {
  return el("button.icon", { type: "button", title: name, ariaLabel: name, onclick }, sign);
}

/** @param {Box.Field} field @param {Value} value @param {Value} usual @returns {Control} */
function control(field, value, usual) {
  if (field.type === "text") return text(field, value);
  if (field.type === "number") return number(field, value, usual);
  if (field.type === "flag") return flag(field, value, usual);
  if (field.type === "choice") return choice(field, value, usual);
  return field.type === "group" ? group(field, value) : many(field, value ?? []);
}

/** @param {Box.Text} field @param {Value} value */
function text(field, value) {
  const box = el(field.lines ? "textarea" : "input", { ...named(field), value: value ?? "" });
  const node = el("span.row", {}, box);
  if (field.suggestions.length && !field.lines) {
    const options = field.suggestions.map((words) => el("option", { value: words }));
    box.setAttribute("list", node.appendChild(el("datalist", { id: newId() }, options)).id);
  }
  if (field.chart) node.append(chartButton(box, field.suggestions));
  return { node, read: () => box.value.trim() || null };
}

/**
 * It never rolls over what was typed.
 * @param {HTMLInputElement | HTMLTextAreaElement} box @param {string[]} chart
 */
function chartButton(box, chart) {
  const isTyped = () => Boolean(box.value.trim()) && !chart.includes(box.value);
  const roll = iconButton("Roll", "Roll on the chart", () => {
    box.value = chart[Math.floor(Math.random() * chart.length)];
    changed(box);
  });
  box.addEventListener("input", () => (roll.disabled = isTyped()));
  roll.disabled = isTyped();
  return roll;
}

/**
 * As text, since a number box would take "4x" for empty.
 * @param {Box.Number} field @param {Value} value @param {Value} usual
 */
function number(field, value, usual) {
  const inputMode = field.low < 0 ? "text" : "numeric";
  const node = el("input", { ...named(field), value: value ?? "", placeholder: usual ?? "", inputMode });
  /** @param {string} typed */
  const read = (typed) => (/^-?\d{1,9}$/.test(typed) ? Number(typed) : typed || null);
  return { node, read: () => read(node.value.trim()) };
}

/** @param {Box.Flag} field @param {Value} value @param {Value} usual */
function flag(field, value, usual) {
  const node = el("input", { ...named(field), type: "checkbox", checked: Boolean(value ?? usual) });
  return { node, read: () => node.checked || (usual ? false : null) };
}

/** @param {Box.Choice} field @param {Value} value @param {Value} usual */
function choice(field, value, usual) {
  const options = usual ? field.options : [null, ...field.options];
  const node = el("select", named(field));
  node.append(...options.map((option) => new Option(String(option ?? ""))));
  node.selectedIndex = options.indexOf(value ?? usual ?? null);
  return { node, read: () => options[node.selectedIndex] };
}

/**
 * Its parts are too narrow for a sentence, so their mistakes go under them all.
 * @param {Box.Group} field @param {Value} value
 */
function group(field, value) {
  const [parts, note] = [form(field.parts, value ?? {}), refusalNote()];
  const node = el(`div.parts.${field.parts.length > 2 ? "wide" : ""}`, {}, parts.nodes, note);
  const row = value?.[ROW] ?? String(Math.random());
  offerPresets(node, field.presets);

  function read() {
    const filled = Object.entries(parts.read()).filter(([, part]) => part !== null);
    return filled.length ? { ...Object.fromEntries(filled), [ROW]: row } : null;
  }

  /** @param {Path} path */
  function locate(path) {
    const place = parts.locate(path);
    return place && { ...place, note };
  }

  return { node, read, locate };
}

/** @param {Box.Many} field @param {Value[]} values */
function many(field, values) {
  const { entries, ...list } = field.each.type === "choice" ? ticks(field.each, values) : rows(field, values);
  return { ...list, read: () => (entries().length ? entries() : null) };
}

/** @param {Box.Choice} each @param {Value[]} values */
function ticks(each, values) {
  const boxes = each.options.map((option) => el("input", { type: "checkbox", checked: values.includes(option) }));
  const labels = boxes.map((box, index) => el("label", {}, box, String(each.options[index])));
  /** @param {Value} option */
  const ticked = (option) => boxes[each.options.indexOf(option)].checked;
  return {
    node: el("div.ticks", {}, labels),
    entries: () => [...new Set([...values, ...each.options])].filter(ticked),
  };
}

/** @param {Box.Many} field @param {Value[]} values */
function rows({ each, most, numbered }, values) {
  /** @type {Map<HTMLElement, Control>} */
  const controls = new Map();
  const least = each.type === "number" ? each.low : undefined;
  const what = numbered ? "a row" : each.label.toLowerCase();
  const more = el("button.add", { type: "button" }, `Add ${what}`);
  const node = el(`div.rows.${each.type}`, {}, more);
  /** @param {number} place */
  const caption = (place) => numbered.replace("{}", String(place + 1)) || `${what} ${place + 1}`;

  function relabel() {
    more.hidden = controls.size >= most;
    [...controls.keys()].forEach((row, place) => {
      if (numbered) one("label > span", HTMLElement, row).textContent = caption(place);
      one(":scope > button", HTMLElement, row).ariaLabel = `Remove ${caption(place)}`;
    });
  }

  /** @param {HTMLElement} row */
  function remove(row) {
    controls.delete(row);
    row.remove();
    relabel();
    more.focus({ preventScroll: true });
    changed(node);
  }

  /** @param {Value} [value] */
  function add(value) {
    const entry = control(each, value, numbered ? least : undefined);
    if (each.type !== "group" && !numbered) boxIn(entry.node).ariaLabel = each.label;
    const labelled = numbered ? el("label", {}, el("span"), entry.node) : entry.node;
    /** @type {HTMLElement} */
    const row = el(
      "div.row",
      {},
      labelled,
      iconButton("×", "Remove", () => remove(row)),
    );
    controls.set(row, entry);
    more.before(row);
    relabel();
    return row;
  }

  /** Where a place has a meaning, an empty row holds it with the number that it shows. */
  function counted() {
    const every = [...controls.values()];
    while (every.at(-1)?.read() === null) every.pop();
    return numbered ? every : every.filter((entry) => entry.read() !== null);
  }

  /** @param {Path} path */
  function locate([place, ...rest]) {
    if (typeof place !== "number") return undefined;
    const entry = counted().at(place);
    if (rest.length) return entry?.locate?.(rest);
    return entry && { box: boxIn(entry.node), title: numbered ? caption(place) : each.label };
  }

  for (const value of values) add(value);
  more.onclick = () => boxIn(add()).focus();
  return { node, locate, entries: () => counted().map((entry) => entry.read() ?? least) };
}
