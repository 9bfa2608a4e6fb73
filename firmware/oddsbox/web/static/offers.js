// What the box offers, as buttons. Each sends a command, after asking for any values that it lacks.

import { el, one } from "./dom.js";
import { form, markMistakes } from "./form.js";
import { ask } from "./link.js";
import { complain, open, report } from "./tools.js";

let isWaiting = false;

/**
 * `moment()` gives the `table` and `seq` that are on show, and a way to `refresh` them. A list keeps
 * to the moment of the touch that opened it.
 */
export function offerButton(offer, moment, whose = "") {
  const node = button(offer, moment);
  if (whose) node.ariaLabel = `${offer.label}: ${whose}`;
  return node;
}

function button(offer, moment) {
  const { label, note, command, asks, confirm } = offer;
  const onclick = () => {
    if (isWaiting) return;
    if (asks) ASKING[asks.type](asks, moment());
    else if (confirm) choices({ title: `${note || label}?`, offers: [{ label, command }] }, moment());
    else if (command) send(command, moment());
  };
  const words = asks || confirm ? `${label}…` : label;
  return el("button.order", { onclick, title: note ?? "", ariaDisabled: String(!(asks || command)) }, el("span", {}, words));
}

const ASKING = { choices, amount, several, form: typed };

function show(title, note, ...nodes) {
  one("#choices-title").textContent = title;
  one("#choices .body").replaceChildren(el("p.hint", {}, note), ...nodes);
  open(one("#choices"));
  one("#choices .body :is(button, input)")?.focus();
}

function choices({ title, note, offers }, seen) {
  const buttons = offers.map((offer) => {
    const node = button(offer, () => seen);
    if (offer.note) node.append(el("small", {}, offer.note));
    return node;
  });
  show(title, note, el("div.choices", {}, buttons));
}

function amount({ title, note, command, key, values, unit: [single, plural] }, seen) {
  const offer = (value) => ({ label: `${value} ${value === 1 ? single : plural}`, command: filled(command, [key], value) });
  choices({ title, note, offers: values.map(offer) }, seen);
}

function several({ title, note, command, path, among, chosen, verb }, seen) {
  const boxes = new Map(among.map(([id]) => [id, el("input", { type: "checkbox", checked: chosen.includes(id) })]));
  const ticked = () => [...boxes.keys()].filter((id) => boxes.get(id).checked);
  const go = el("button.primary", { onclick: () => send(filled(command, path, ticked()), seen) });
  const count = () => (go.textContent = `${verb} ${ticked().length}`);
  const labels = among.map(([id, name]) => el("label", {}, boxes.get(id), name));
  count();
  show(title, note, el("div.ticks", { onchange: count }, labels), go);
}

/** Typing takes a while, so it does not mind what has been played meanwhile. */
function typed({ title, command, fields, defaults }, seen) {
  const [parts, refusal] = [form(fields, {}, defaults), el("p.refusal", { role: "alert" })];
  const refused = (error) => {
    const unplaced = markMistakes(parts, error.mistakes ?? []);
    refusal.textContent = unplaced.length || !error.mistakes?.length ? error.message : "";
    one("#choices [aria-invalid]")?.focus();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    send({ ...command, values: parts.read() }, { ...seen, seq: null }, refused);
  };
  show(title, "", el("form", { onsubmit, noValidate: true }, parts.nodes, refusal, el("button.primary", {}, "Add")));
}

const filled = (holder, [key, ...rest], value) => ({ ...holder, [key]: rest.length ? filled(holder[key], rest, value) : value });

function giveUp(error) {
  one("#choices").close();
  complain(error);
}

/** One thing at a time, so that a slow box is not asked twice. */
async function send(command, { table, seq, refresh }, refused = giveUp) {
  if (isWaiting) return;
  isWaiting = true;
  one("#content").ariaBusy = "true";
  try {
    const answer = await ask("referee", {}, { table, seq, command });
    one("#choices").close();
    report(answer);
  } catch (error) {
    refused(error);
  }
  await refresh();
  one("#content").ariaBusy = "false";
  isWaiting = false;
}
