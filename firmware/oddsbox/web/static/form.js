// A form from a game's description of its fields. It judges nothing: the box does that.
// Each control is a node and a `read`, which gives null for a field that is left empty.

import { el } from "./dom.js";

let ids = 0;
const newId = () => `field-${++ids}`;

export function form(fields, values, defaults = {}) {
  const parts = fields.map((field) => captioned(field, values[field.key], defaults[field.key]));
  return {
    nodes: parts.map(({ node }) => node),
    read: () => Object.fromEntries(fields.map(({ key }, index) => [key, parts[index].read()])),
    refuse: (mistakes) => fields.forEach(({ key }, index) => parts[index].refuse(mistakes[key] ?? [])),
    showFirstRefusal() {
      const wrong = parts.find(({ node }) => node.matches(".wrong"))?.node;
      wrong?.querySelector("input, select, textarea, button").focus({ preventScroll: true });
      wrong?.scrollIntoView({ block: "center" });
    },
  };
}

/** A value in words. */
export function shown(value) {
  if (value === null || value === undefined) return "empty";
  if (value === true) return "on";
  if (typeof value !== "object") return String(value);
  return Object.values(value).map(shown).join(Array.isArray(value) ? ", " : " ");
}

const control = (field, value, usual) => CONTROLS[field.type](field, value, usual);
const changed = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));

function captioned(field, value, usual) {
  const { node: inner, read } = control(field, value, usual);
  const hint = [field.hint, typeof usual === "number" && `Default\u00a0${usual}.`].filter(Boolean).join(" ");
  const notes = [el("p.hint", { id: newId() }, hint), el("p.refusal", { id: newId() })];
  const isSeveral = field.type === "many" || field.type === "group";
  const box = isSeveral ? null : (inner.querySelector("input, textarea") ?? inner);
  if (box) box.id = newId();
  const node = isSeveral
    ? el("fieldset.field", {}, el("legend", {}, field.title), inner, notes)
    : el(`div.field.${field.type}`, {}, el("label", { htmlFor: box.id }, field.title), inner, notes);
  (box ?? node).setAttribute("aria-describedby", notes.map(({ id }) => id).join(" "));

  function refuse(mistakes) {
    const titled = (words) => words.replace?.(new RegExp(`^${field.key}\\b`), field.title) ?? words;
    notes[1].replaceChildren(...mistakes.map((words) => el("span", {}, titled(words))));
    node.classList.toggle("wrong", mistakes.length > 0);
    box?.setAttribute("aria-invalid", mistakes.length > 0);
  }

  return { node, read, refuse };
}

const input = (tag, field, properties) => el(tag, { name: field.key, autocomplete: "off", ...properties });

function iconButton(sign, name, onclick) {
  return el("button.icon", { type: "button", title: name, ariaLabel: name, onclick }, sign);
}

const CONTROLS = {
  text(field, value) {
    const box = input(field.lines ? "textarea" : "input", field, { value: value ?? "" });
    const node = el("span.row", {}, box);
    if (field.suggestions.length && !field.lines) {
      const options = field.suggestions.map((words) => el("option", { value: words }));
      node.append(el("datalist", { id: newId() }, options));
      box.setAttribute("list", node.lastChild.id);
    }
    if (field.chart) {
      const pick = () => field.suggestions[Math.floor(Math.random() * field.suggestions.length)];
      const typed = () => box.value.trim() && !field.suggestions.includes(box.value);
      const roll = iconButton("Roll", "Roll on the chart", () => {
        box.value = pick();
        changed(box);
      });
      box.addEventListener("input", () => (roll.disabled = typed()));
      roll.disabled = typed();
      node.append(roll);
    }
    return { node, read: () => box.value.trim() || null };
  },

  /** As text, since a number box would take "4x" for empty. */
  number(field, value, usual) {
    const inputMode = field.low < 0 ? "text" : "numeric";
    const node = input("input", field, { value: value ?? "", placeholder: usual ?? "", inputMode });
    const read = (text) => (/^-?\d{1,9}$/.test(text) ? Number(text) : text || null);
    return { node, read: () => read(node.value.trim()) };
  },

  flag(field, value) {
    const node = input("input", field, { type: "checkbox", checked: Boolean(value) });
    return { node, read: () => node.checked || null };
  },

  choice(field, value, usual) {
    const node = input("select", field, {});
    node.append(new Option(usual ?? "", ""), ...field.options.map((option) => new Option(option)));
    node.selectedIndex = field.options.indexOf(value) + 1;
    return { node, read: () => field.options[node.selectedIndex - 1] ?? null };
  },

  group(field, value) {
    const { nodes, read } = form(field.parts, value ?? {});
    const node = el(`div.parts.${field.parts.length > 2 ? "wide" : ""}`, {}, nodes);
    offerPresets(node, field.presets);
    const filled = () => Object.entries(read()).filter(([, part]) => part !== null);
    return { node, read: () => (filled().length ? Object.fromEntries(filled()) : null) };
  },

  many(field, values) {
    const { node, entries } = (field.each.type === "choice" ? ticks : rows)(field, values ?? []);
    return { node, read: () => (entries().length ? entries() : null) };
  },
};

/** A suggested name fills in its other parts, in plain sight, but never over what was typed. */
function offerPresets(node, presets) {
  const [name, ...others] = node.querySelectorAll("input");
  const property = (box) => (box.type === "checkbox" ? "checked" : "value");
  const offered = new Map();
  name?.addEventListener("input", () => {
    const preset = presets[name.value.trim().toLowerCase()] ?? {};
    for (const box of others) {
      const now = box[property(box)];
      if (now && now !== offered.get(box)) continue;
      box[property(box)] = preset[box.name] ?? "";
      offered.set(box, box[property(box)]);
    }
  });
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

  function relabel() {
    more.hidden = controls.size >= most;
    [...controls.keys()].forEach((row, place) => {
      const words = numbered.replace("{}", place + 1);
      if (numbered) row.querySelector("label > span").textContent = words;
      row.lastChild.ariaLabel = `Remove ${words || `${what} ${place + 1}`}`;
    });
  }

  function add(value) {
    const entry = control(each, value, numbered ? each.low : undefined);
    const remove = iconButton("×", "Remove", () => {
      controls.delete(row);
      row.remove();
      relabel();
      more.focus({ preventScroll: true });
      changed(node);
    });
    if (each.type !== "group" && !numbered) (entry.node.querySelector("input") ?? entry.node).ariaLabel = each.title;
    const row = el("div.row", {}, numbered ? el("label", {}, el("span"), entry.node) : entry.node, remove);
    controls.set(row, entry);
    more.before(row);
    relabel();
    return row;
  }

  /** Where a place has a meaning, an empty row holds it with the number that it shows. */
  function entries() {
    const read = [...controls.values()].map((entry) => entry.read());
    while (read.at(-1) === null) read.pop();
    return numbered ? read.map((value) => value ?? each.low) : read.filter((value) => value !== null);
  }

  for (const value of values) add(value);
  more.onclick = () => add().querySelector("input, select").focus();
  return { node, entries };
}
