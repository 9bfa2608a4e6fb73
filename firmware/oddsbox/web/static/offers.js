// What the box offers, as buttons. Each sends a command, after asking for any values that it lacks.

/** @import { Value } from "./values.js" */
import { el, first, one } from "./dom.js";
import { form, markRefusal } from "./form.js";
import { post } from "./requests.js";
import { complain, dialog, open, report } from "./tools.js";

/**
 * The referee's, or else a seat's own way to send.
 * @typedef {{table: string, seq: number | null, refresh: () => Promise<void>} | {send: (command: Value) => unknown}} Moment
 */

let isWaiting = false;

/**
 * `moment()` gives the `table` and `seq` that are on show, and a way to `refresh` them. A list keeps
 * to the moment of the touch that opened it.
 * @param {Box.Offer} offer @param {() => Moment} moment
 */
export function offerButton(offer, moment, whose = "") {
  const node = button(offer, moment);
  if (whose) node.ariaLabel = `${offer.label}: ${whose}`;
  return node;
}

/** @param {Box.Offer} offer @param {() => Moment} moment */
function button(offer, moment) {
  const { label, note, command, asks, confirm } = offer;
  const onclick = () => take(offer, moment());
  const words = asks || confirm ? `${label}…` : label;
  return el("button.order", { onclick, title: note, ariaDisabled: String(!(asks || command)) }, el("span", {}, words));
}

/** @param {Box.Offer} offer @param {Moment} seen */
export function take({ label, note, command, asks, confirm }, seen) {
  if (isWaiting) return;
  if (asks) askFor(asks, seen);
  else if (confirm) choices({ title: `${note || label}?`, note: "", offers: [plain(label, command)] }, seen);
  else if (command) send(command, seen);
}

/** @param {string} label @param {Value} command */
const plain = (label, command) => ({ label, command, note: "", confirm: false });

/** @param {NonNullable<Box.Offer["asks"]>} asks @param {Moment} seen */
function askFor(asks, seen) {
  if (asks.type === "choices") choices(asks, seen);
  else if (asks.type === "amount") amount(asks, seen);
  else if (asks.type === "several") several(asks, seen);
  else typed(asks, seen);
}

/** @param {string} title @param {string} note @param {Node[]} nodes */
function show(title, note, ...nodes) {
  one("#choices-title").textContent = title;
  one("#choices .body").replaceChildren(el("p.hint", {}, note), ...nodes);
  open("#choices");
  first("#choices .body :is(button, input)")?.focus();
}

/** @param {Omit<Box.Choices, "type">} asks @param {Moment} seen */
function choices({ title, note, offers }, seen) {
  const buttons = offers.map((offer) => {
    const node = button(offer, () => seen);
    if (offer.note) node.append(el("small", {}, offer.note));
    return node;
  });
  show(title, note, el("div.choices", {}, buttons));
}

/** @param {Box.Amount} asks @param {Moment} seen */
function amount({ title, note, command, key, values, unit: [single, plural] }, seen) {
  const offers = values.map((value) =>
    plain(`${value} ${value === 1 ? single : plural}`, filled(command, [key], value)),
  );
  choices({ title, note, offers }, seen);
}

/** @param {Box.Several} asks @param {Moment} seen */
function several({ title, note, command, path, among, chosen, verb }, seen) {
  const boxes = new Map(among.map(([id]) => [id, el("input", { type: "checkbox", checked: chosen.includes(id) })]));
  const ticked = () => [...boxes.keys()].filter((id) => boxes.get(id)?.checked);
  const go = el("button.primary", { onclick: () => send(filled(command, path, ticked()), seen) });
  const count = () => (go.textContent = `${verb} ${ticked().length}`);
  const labels = among.map(([id, name]) => el("label", {}, boxes.get(id), name));
  count();
  show(title, note, el("div.ticks", { onchange: count }, labels), go);
}

/**
 * Typing takes a while, so it does not mind what has been played meanwhile.
 * @param {Box.Form} asks @param {Moment} seen
 */
function typed({ title, command, fields, defaults }, seen) {
  const [parts, refusal] = [form(fields, {}, defaults), el("p.refusal", { role: "alert" })];
  /** @param {unknown} error */
  const refused = (error) => {
    refusal.textContent = markRefusal(parts, error);
    first("#choices [aria-invalid]")?.focus();
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send({ ...command, values: parts.read() }, { ...seen, seq: null }, refused);
  };
  show(title, "", el("form", { onsubmit, noValidate: true }, parts.nodes, refusal, el("button.primary", {}, "Add")));
}

/** @type {(holder: Value, path: string[], value: Value) => Value} */
const filled = (holder, [key, ...rest], value) => ({
  ...holder,
  [key]: rest.length ? filled(holder[key], rest, value) : value,
});

/** @param {unknown} error */
function giveUp(error) {
  dialog("#choices").close();
  complain(error);
}

/**
 * One thing at a time, so that a slow box is not asked twice.
 * @param {Value} command @param {Moment} seen
 */
async function send(command, seen, refused = giveUp) {
  if ("send" in seen) return seen.send(command);
  const { table, seq, refresh } = seen;
  if (isWaiting) return;
  isWaiting = true;
  one("#content").ariaBusy = "true";
  try {
    const answer = await post("referee", { table, seq, command });
    dialog("#choices").close();
    report(answer);
  } catch (error) {
    refused(error);
  }
  await refresh();
  one("#content").ariaBusy = "false";
  isWaiting = false;
}
