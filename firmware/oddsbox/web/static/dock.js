// The foot of a seat's page: whose turn it is and, when it is theirs, all that they can do.

/** @import { Value } from "./values.js" */
import { all, el, joined, one, redraw } from "./dom.js";
import { offerButton, take } from "./offers.js";
import { failure, post } from "./requests.js";
import { dialog } from "./tools.js";

const REFUSAL_MS = 4000;
const ECHO_MS = 2000; // how long the box may take to show a dial that it has set
const BUZZ_MS = 60;

/** @type {Box.Seated | undefined} */
let seat;
/** @type {Map<number, number>} The dials that have been turned, until the box shows it. */
const turned = new Map();
let settling = Promise.resolve(true); // false if one was refused, so that nothing is thrown without it
let heard = () => {};
let refusalTimer = 0;

/** @param {Box.Seated | Box.Unseated} fresh @param {() => void} join */
export function drawDock(fresh, join) {
  const before = seat;
  seat = fresh.state === "seated" ? fresh : undefined;
  heard();
  const hasDice = Boolean(seat?.sheet.roller && !seat.notice);
  if (JSON.stringify(before?.offers) !== JSON.stringify(seat?.offers)) dialog("#choices").close();
  if (hasDice && before && !before.sheet.roller && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(BUZZ_MS);

  const dock = one("#dock");
  dock.hidden = false;
  dock.classList.toggle("yours", hasDice);
  dock.classList.toggle("asking", Boolean(seat?.asking));
  const title = fresh.notice || (hasDice ? seat?.next?.title : "The dice are free");
  const above = joined([seat?.turn && `Round ${seat.turn.round}`, hasDice && cue()]);
  redraw(one("#whose"), [above, title], () => [el("small", {}, above), el("b", {}, title)]);
  redraw(one("#put-down"), seat?.put_down, () => [seat?.put_down && button(seat.put_down)]);
  drawDials();
  const odds = hasDice ? seat?.next?.chance?.words : "";
  redraw(one("#moves"), [fresh.state, seat?.main?.label, seat?.asking, seat?.offers.map(face), odds], () =>
    fresh.state === "joining" ? [el("button.primary", { onclick: join }, "Make a character")] : moves(odds),
  );
}

function cue() {
  if (seat?.asking) return "Your call";
  return seat?.turn?.who === seat?.sheet.id ? "Your turn" : "Your roll";
}

/** @param {Box.Offer} offer */
const face = ({ label, note }) => [label, note];

/** @param {string} [odds] */
function moves(odds) {
  if (!seat) return [];
  if (seat.asking) return seat.offers.map((offer, place) => button(offer, offer.note, place === 0));
  return [
    seat.offers.length > 0 && button(everyAction(seat)),
    seat.main && button(seat.main, seat.main.label === "ROLL" ? odds : "", true),
  ];
}

/** @param {Box.Seated} now @returns {Box.Offer} */
function everyAction({ offers }) {
  const asks = { type: /** @type {const} */ ("choices"), title: "Action and target", note: "", offers };
  return { label: "Action", note: "", confirm: false, asks };
}

/**
 * A command holds the dials' values, so it is looked up again once the box has them all.
 * @param {Box.Offer} offer
 */
function button(offer, detail = "", isMain = false) {
  const node = offerButton(offer, () => ({ send }));
  node.classList.toggle("primary", isMain);
  if (detail) node.append(el("small", {}, detail));
  node.onclick = async () => {
    const seq = seat?.seq;
    if (offer.command) scrollTo({ top: 0 }); // to the stage
    if (!((await settling) && seat)) return;
    const now = [seat.main, seat.put_down, everyAction(seat), ...seat.offers].find((o) => o?.label === offer.label);
    if (now) take(now, { send: (command) => send(command, seq) });
  };
  return node;
}

/** @param {Value} command @returns {Promise<boolean>} Whether the box did it. */
async function send(command, seq = seat?.seq) {
  dialog("#choices").close();
  refuse("");
  try {
    const { done, saved } = await post("me", { command, seq });
    if (saved === false) refuse(done);
    return true;
  } catch (error) {
    refuse(failure(error).message);
    return false;
  }
}

/** @param {string} words */
function refuse(words) {
  one("#refused").textContent = words;
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => (one("#refused").textContent = ""), REFUSAL_MS);
}

/** The buttons stay where they are, since a finger may be tapping one. */
function drawDials() {
  const dials = seat?.dials ?? [];
  redraw(
    one("#dials"),
    dials.map(({ label }) => label),
    () => dials.map(stepper),
  );
  for (const [place, node] of all("#dials > *").entries()) {
    const { low, high } = dials[place];
    const value = shown(place);
    const [less, more] = all("button", node);
    less.ariaDisabled = String(value <= low);
    more.ariaDisabled = String(value >= high);
    node.classList.toggle("set", value !== 0);
    one("output", HTMLElement, node).textContent = low < 0 && value > 0 ? `+${value}` : String(value).replace("-", "−");
  }
}

/** @param {number} place */
const shown = (place) => turned.get(place) ?? seat?.dials[place].value ?? 0;

/** @param {Box.Dial} dial @param {number} place */
function stepper({ label }, place) {
  /** @param {string} sign @param {string} way @param {number} by */
  const step = (sign, way, by) => el("button", { ariaLabel: `${label}: ${way}`, onclick: () => turn(place, by) }, sign);
  return el("div.dial", {}, el("span", {}, label), step("−", "less", -1), el("output"), step("+", "more", 1));
}

/**
 * It shows at once, and the box is told of the latest value, one request at a time.
 * @param {number} place @param {number} by
 */
function turn(place, by) {
  const to = shown(place) + by;
  if (!seat || to < seat.dials[place].low || to > seat.dials[place].high) return;
  turned.set(place, to);
  drawDials();
  const mine = settling.then(async (soFar) => (await tell(place)) && soFar);
  settling = mine;
  mine.then(() => {
    if (settling === mine) settling = Promise.resolve(true);
  });
}

/** @param {number} place */
async function tell(place) {
  const to = turned.get(place);
  const isSet = () => to === undefined || seat?.dials[place]?.value === to;
  const isDone = isSet() || ((await send({ type: "set dial", dial: place, to })) && (await until(isSet)));
  if (!(isDone || one("#refused").textContent)) refuse("The box is slow to answer; look again");
  if (turned.get(place) === to) turned.delete(place);
  drawDials();
  return isDone;
}

/** @param {() => boolean} isSo @returns {Promise<boolean>} */
function until(isSo) {
  return new Promise((resolve) => {
    heard = () => isSo() && resolve(true);
    heard();
    setTimeout(() => resolve(false), ECHO_MS);
  });
}
