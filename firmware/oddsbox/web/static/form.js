// A form from a game's description of its fields. It judges nothing: the box does that.
// Each control is a node and a `read`, which gives null for a field that is left empty.
// One that holds others has `locate`, which follows a mistake's path to its box.

import { el } from "./dom.js";
import { offerPresets } from "./presets.js";
import { ROW, shown } from "./values.js";

let ids = 0;
const newId = () => `field-${++ids}`;

export function form(fields, values, defaults = {}) {
  const parts = new Map(fields.map((field) => [field.key, captioned(field, values[field.key], defaults[field.key])]));
  return {
    parts,
    nodes: [...parts.values()].map(({ node }) => node),
    read: () => Object.fromEntries([...parts].map(([key, part]) => [key, part.read()])),
    locate: ([key, ...rest]) => parts.get(key)?.locate(rest),
  };
}

/** Put each mistake beside its box, in place of any earlier ones. Gives those that have no box. */
export function markMistakes({ nodes, locate }, mistakes) {
  nodes.forEach(unmark);
  const placed = mistakes.map((mistake) => ({ ...mistake, place: locate(mistake.path) }));
  for (const { place, text } of placed) if (place) mark(place, text);
  return placed.filter(({ place }) => !place);
}

function unmark(node) {
  node.classList.remove("wrong");
  for (const note of node.querySelectorAll(".refusal")) note.replaceChildren();
  for (const box of node.querySelectorAll("[aria-invalid]")) box.removeAttribute("aria-invalid");
}

function mark({ field, box, title, note }, text) {
  field.classList.add("wrong");
  note.append(el("span", {}, `${title} ${text}`));
  if (!box) return;
  box.setAttribute("aria-invalid", "true");
  describe(box, note);
}

function describe(node, note) {
  const others = node.getAttribute("aria-describedby")?.split(" ") ?? [];
  node.setAttribute("aria-describedby", [...new Set([...others, note.id])].join(" "));
}

const control = (field, value, usual) => CONTROLS[field.type](field, value, usual);
const changed = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));
const boxIn = (node) => node.querySelector("input, select, textarea") ?? node;
const refusalNote = () => el("p.refusal", { id: newId() });

function captioned(field, value, usual) {
  const inner = control(field, value, usual);
  const [hint, note] = [el("p.hint", { id: newId() }, hintFor(field, usual)), refusalNote()];
  const isSeveral = field.type === "many" || field.type === "group";
  const box = isSeveral ? null : Object.assign(boxIn(inner.node), { id: newId() });
  const node = box
    ? el(`div.field.${field.type}`, {}, el("label", { htmlFor: box.id }, field.title), inner.node, hint, note)
    : el("fieldset.field", {}, el("legend", {}, field.title), inner.node, hint, note);
  for (const each of [hint, note]) describe(box ?? node, each);

  function locate(path) {
    const place = path.length ? inner.locate?.(path) : { box, title: field.title };
    return place && { note, ...place, field: node };
  }

  function showDefault(number) {
    hint.textContent = hintFor(field, number);
    box.placeholder = number;
  }

  return { node, read: inner.read, locate, showDefault };
}

function hintFor({ hint }, usual) {
  if (typeof usual === "number") return `${hint} Default\u00a0${usual}.`.trim();
  return Array.isArray(usual) && usual.length ? `${hint} With no rows, it is ${shown(usual)}.`.trim() : hint;
}

const input = (tag, field, properties) => el(tag, { name: field.key, autocomplete: "off", ...properties });

function iconButton(sign, name, onclick) {
  return el("button.icon", { type: "button", title: name, ariaLabel: name, onclick }, sign);
}

const CONTROLS = { text, number, flag, choice, group, many };

function text(field, value) {
  const box = input(field.lines ? "textarea" : "input", field, { value: value ?? "" });
  const node = el("span.row", {}, box);
  if (field.suggestions.length && !field.lines) {
    const options = field.suggestions.map((words) => el("option", { value: words }));
    node.append(el("datalist", { id: newId() }, options));
    box.setAttribute("list", node.lastChild.id);
  }
  if (field.chart) node.append(chartButton(box, field.suggestions));
  return { node, read: () => box.value.trim() || null };
}

/** It never rolls over what was typed. */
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

/** As text, since a number box would take "4x" for empty. */
function number(field, value, usual) {
  const inputMode = field.low < 0 ? "text" : "numeric";
  const node = input("input", field, { value: value ?? "", placeholder: usual ?? "", inputMode });
  const read = (typed) => (/^-?\d{1,9}$/.test(typed) ? Number(typed) : typed || null);
  return { node, read: () => read(node.value.trim()) };
}

function flag(field, value, usual) {
  const node = input("input", field, { type: "checkbox", checked: Boolean(value ?? usual) });
  return { node, read: () => node.checked || (usual ? false : null) };
}

function choice(field, value, usual) {
  const options = usual ? field.options : [null, ...field.options];
  const node = input("select", field, {});
  node.append(...options.map((option) => new Option(option ?? "")));
  node.selectedIndex = options.indexOf(value ?? usual ?? null);
  return { node, read: () => options[node.selectedIndex] };
}

/** Its parts are too narrow for a sentence, so their mistakes go under them all. */
function group(field, value) {
  const [parts, note] = [form(field.parts, value ?? {}), refusalNote()];
  const node = el(`div.parts.${field.parts.length > 2 ? "wide" : ""}`, {}, parts.nodes, note);
  const row = value?.[ROW] ?? String(Math.random());
  offerPresets(node, field.presets);

  function read() {
    const filled = Object.entries(parts.read()).filter(([, part]) => part !== null);
    return filled.length ? { ...Object.fromEntries(filled), [ROW]: row } : null;
  }

  function locate(path) {
    const place = parts.locate(path);
    return place && { ...place, note };
  }

  return { node, read, locate };
}

function many(field, values) {
  const { node, entries, locate } = (field.each.type === "choice" ? ticks : rows)(field, values ?? []);
  return { node, locate, read: () => (entries().length ? entries() : null) };
}

function ticks({ each }, values) {
  const boxes = each.options.map((option) => el("input", { type: "checkbox", checked: values.includes(option) }));
  const labels = boxes.map((box, index) => el("label", {}, box, String(each.options[index])));
  const ticked = (option) => boxes[each.options.indexOf(option)].checked;
  return {
    node: el("div.ticks", {}, labels),
    entries: () => [...new Set([...values, ...each.options])].filter(ticked),
  };
}

function rows({ each, most, numbered }, values) {
  const controls = new Map();
  const what = numbered ? "a row" : each.title.toLowerCase();
  const more = el("button.add", { type: "button" }, `Add ${what}`);
  const node = el(`div.rows.${each.type}`, {}, more);
  const caption = (place) => numbered.replace("{}", place + 1) || `${what} ${place + 1}`;

  function relabel() {
    more.hidden = controls.size >= most;
    [...controls.keys()].forEach((row, place) => {
      if (numbered) row.querySelector("label > span").textContent = caption(place);
      row.lastChild.ariaLabel = `Remove ${caption(place)}`;
    });
  }

  function remove(row) {
    controls.delete(row);
    row.remove();
    relabel();
    more.focus({ preventScroll: true });
    changed(node);
  }

  function add(value) {
    const entry = control(each, value, numbered ? each.low : undefined);
    if (each.type !== "group" && !numbered) boxIn(entry.node).ariaLabel = each.title;
    const labelled = numbered ? el("label", {}, el("span"), entry.node) : entry.node;
    const row = el("div.row", {}, labelled, iconButton("×", "Remove", () => remove(row)));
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

  function locate([place, ...rest]) {
    const entry = typeof place === "number" ? counted()[place] : undefined;
    if (rest.length) return entry?.locate?.(rest);
    return entry && { box: boxIn(entry.node), title: numbered ? caption(place) : each.title };
  }

  for (const value of values) add(value);
  more.onclick = () => boxIn(add()).focus();
  return { node, locate, entries: () => counted().map((entry) => entry.read() ?? each.low) };
}
