// The referee's side of the seats: their QR codes, revoking them, and what is proposed from them.

import { el, one, redraw } from "./dom.js";
import { get, post } from "./requests.js";
import { qrCode } from "./stage.js";
import { complain, dialog, open, report } from "./tools.js";

/** @param {string} table @param {Box.Seating} seating */
export function drawSeating(table, { places, proposals, any }) {
  redraw(one("#proposals"), [table, proposals], () => proposals.map((each) => proposal(table, each)));
  redraw(one("#places"), [table, places], () => places.map((each) => place(table, each)));
  one("#revoke-all").hidden = !any;
}

export function openSeating() {
  const all = one("#revoke-all");
  all.textContent = "Revoke all…";
  all.onclick = () => {
    all.textContent = "Revoke every seat, at every table?";
    all.onclick = () => change({ type: "revoke all" }).then(() => dialog("#seating").close());
  };
  showList(true);
  open("#seating");
}

/** @param {boolean} isList */
function showList(isList, title = "Seats") {
  one("#seating-title").textContent = title;
  one("#seat-list").hidden = !isList;
  one("#seat-code").hidden = isList;
}

/** @param {object} asked */
const change = (asked) => post("seats", asked).then(report, giveUp);

/** @param {string} table @param {Box.Place} each */
function place(table, { label, who, given }) {
  const revoke = () => post("seats", { type: "revoke", table, who }).catch(giveUp);
  const show = () => showCode(table, label, who).catch(giveUp);
  return el(
    "li",
    {},
    el("b", {}, label),
    given && el("button.order", { ariaLabel: `Revoke: ${label}`, onclick: revoke }, "Revoke"),
    el("button.order", { ariaLabel: `QR code: ${label}`, onclick: show }, "QR code"),
  );
}

/** @param {unknown} error */
function giveUp(error) {
  dialog("#seating").close();
  complain(error);
}

/** @param {string} table @param {string} label @param {number | null} who */
async function showCode(table, label, who) {
  await post("seats", { type: "give", table, who });
  const { link, qr } = await get("seats", { table, who: String(who) });
  const advice = who ? `Whoever scans this can play ${label}.` : "Whoever scans this can propose a character.";
  const back = el("button.order", { onclick: () => showList(true) }, "All seats");
  const address = el("a", { href: link, target: "_blank" }, link);
  one("#seat-code").replaceChildren(qrCode(qr), el("p", {}, advice), address, back);
  showList(false, label);
  back.focus();
}

/** @param {string} table @param {Box.Proposal} each */
function proposal(table, { id, text, lines }) {
  /** @param {string} label @param {boolean} accept */
  const answer = (label, accept) => {
    const onclick = () => change({ type: "answer", table, proposal: id, accept });
    return el(`button.order.${accept ? "primary" : ""}`, { ariaLabel: `${label}: ${text}`, onclick }, label);
  };
  return el(
    "li.notice",
    {},
    el("h3", {}, text),
    lines.length > 0 && el("p.hint", {}, lines.join(" · ")),
    el("div.orders", {}, answer("Accept", true), answer("Turn down", false)),
  );
}
