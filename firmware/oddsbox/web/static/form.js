// A form from a game's description of its fields.
// Each control is a node and a `read`, which gives null for a field that is left empty.

import { el } from "./dom.js";

const LONGEST_LINE = 200;
let lists = 0;

export function form(fields, values, fallbacks = {}) {
  const controls = fields.map((field) => control(field, values[field.key], fallbacks[field.key]));
  return {
    nodes: controls.map(({ node }, index) => captioned(fields[index], node)),
    read: () => Object.fromEntries(fields.map(({ key }, index) => [key, controls[index].read()])),
  };
}

export const filledIn = (values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));

const control = (field, value, fallback) => CONTROLS[field.type](field, value, fallback);

function captioned(field, node) {
  if (field.type === "many" || field.type === "group") {
    return el("fieldset", {}, el("legend", {}, field.title), node);
  }
  return el(`label.${field.type}`, {}, el("span", {}, field.title), node);
}

function input(tag, field, properties) {
  const node = el(tag, { name: field.key, required: field.required, ...properties });
  node.setAttribute("aria-label", field.title);
  return node;
}

function iconButton(sign, name, onclick) {
  const button = el("button.icon", { type: "button", title: name, onclick }, sign);
  button.setAttribute("aria-label", name);
  return button;
}

const CONTROLS = {
  text(field, value) {
    const isLong = field.longest > LONGEST_LINE;
    const box = input(isLong ? "textarea" : "input", field, {
      value: value ?? "",
      maxLength: field.longest,
      autocomplete: "off",
    });
    const node = el("span.row", {}, box);
    if (field.suggestions.length && !isLong) {
      const options = field.suggestions.map((words) => el("option", { value: words }));
      node.append(el("datalist", { id: `suggestions-${++lists}` }, options));
      box.setAttribute("list", `suggestions-${lists}`);
    }
    if (field.chart) {
      const pick = () => field.suggestions[Math.floor(Math.random() * field.suggestions.length)];
      node.append(iconButton("Roll", "Roll on the chart", () => (box.value = pick())));
    }
    return { node, read: () => box.value.trim() || null };
  },

  number(field, value, fallback) {
    const node = input("input", field, {
      type: "number",
      min: field.low,
      max: field.high,
      value: value ?? "",
      placeholder: fallback ?? "",
      inputMode: field.low < 0 ? "text" : "numeric",
    });
    return { node, read: () => (node.value === "" ? null : node.valueAsNumber) };
  },

  flag(field, value) {
    const node = input("input", field, { type: "checkbox", checked: Boolean(value) });
    return { node, read: () => node.checked || null };
  },

  choice(field, value, fallback) {
    const node = input("select", field, {});
    node.append(new Option(fallback ?? "", ""), ...field.options.map((option) => new Option(option)));
    node.selectedIndex = field.options.indexOf(value) + 1;
    return { node, read: () => field.options[node.selectedIndex - 1] ?? null };
  },

  group(field, value) {
    // A row left empty is dropped, so nothing in it is required here; the box checks the rest.
    const parts = field.parts.map((part) => ({ ...part, required: false }));
    const { nodes, read } = form(parts, value ?? {});
    const filled = () => filledIn(read());
    return {
      node: el(`div.parts.${parts.length > 2 ? "wide" : ""}`, {}, nodes),
      read: () => (Object.keys(filled()).length ? filled() : null),
    };
  },

  many(field, values) {
    const { node, entries } = (field.each.type === "choice" ? ticks : rows)(field, values ?? []);
    return { node, read: () => (entries().length ? entries() : null) };
  },
};

function ticks({ each }, values) {
  const boxes = each.options.map((option) =>
    el("input", { type: "checkbox", checked: values.includes(option) }),
  );
  const labels = boxes.map((box, index) => el("label", {}, box, String(each.options[index])));
  return {
    node: el("div.ticks", {}, labels),
    entries: () => each.options.filter((_, index) => boxes[index].checked),
  };
}

function rows({ each, most }, values) {
  const controls = new Set();
  const more = el("button.add", { type: "button" }, `Add ${each.title.toLowerCase()}`);
  const node = el(`div.rows.${each.type}`, {}, more);
  const limit = () => (more.hidden = controls.size >= most);

  function add(value) {
    const entry = control(each, value);
    const remove = iconButton("×", `Remove ${each.title.toLowerCase()}`, () => {
      controls.delete(entry);
      row.remove();
      limit();
    });
    const row = el("div.row", {}, entry.node, remove);
    controls.add(entry);
    more.before(row);
    limit();
    return row;
  }

  for (const value of values) add(value);
  more.onclick = () => add().querySelector("input, select").focus();
  return {
    node,
    entries: () => [...controls].map((entry) => entry.read()).filter((value) => value !== null),
  };
}
