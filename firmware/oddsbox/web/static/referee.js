// The referee's screen. It knows no game: its buttons are what the box offers.

import { el, one, redraw } from "./dom.js";
import { ask } from "./link.js";
import { offerButton } from "./offers.js";
import { complain, follow, open } from "./tools.js";
import { track } from "./tracks.js";
import { stepButtons } from "./undo.js";

let screen;
let refresh;

const moment = () => ({ table: screen.table, seq: screen.seq, refresh });

export function showReferee(link) {
  refresh = follow(link, () => ask("referee"), draw);
}

function draw(fresh) {
  screen = fresh;
  const { table, steps, sheets, next, turn } = screen;
  const actor = sheets.find((sheet) => sheet.id === turn?.who);
  const whose = actor ? ` · ${actor.name}'s turn` : "";
  const round = turn ? `Round ${turn.round}${whose}` : "Next roll";
  const { title, pool, chance, note } = next ?? { title: "Nothing to roll" };
  one("#table-name").textContent = screen.name;
  redraw(one("#next"), [round, next], () => [
    el("h2", {}, round),
    el("p", {}, el("b", {}, title), " ", el("span", {}, [pool, chance?.words, note].filter(Boolean).join(" · "))),
  ]);
  for (const bar of ["play", "foes"]) {
    redraw(one(`#${bar}`), screen[bar], () => screen[bar].map((offer) => offerButton(offer, moment)));
  }
  redraw(one("#undo"), [table, steps], () => [
    ...stepButtons(table, steps),
    el("button", { onclick: () => readHistory().catch(complain) }, "History"),
  ]);
  const listOf = (sheet) => (sheet.offstage ? "offstage" : `${sheet.kind}s`);
  for (const list of ["characters", "creatures", "offstage"]) {
    const some = sheets.filter((sheet) => listOf(sheet) === list).map(withRoles);
    redraw(one(`#${list}`), some, () => some.map(tile));
  }
  one("#cast").textContent = `${screen.kinds.character}s`;
  one("#against").hidden = !screen.kinds.creature;
  one("#wings").hidden = !sheets.some((sheet) => sheet.offstage);
}

function withRoles(sheet) {
  const roles = { Turn: screen.turn?.who === sheet.id, Rolls: sheet.roller, Opponent: sheet.opponent };
  return { ...sheet, roles: Object.keys(roles).filter((role) => roles[role]) };
}

function tile({ name, kind, dead, tracks, points, traits, facts, notes, offers, roles }) {
  const pair = ([title, value]) => el("div", {}, el("dt", {}, title), " ", el("dd", {}, value));
  const badges = [...roles, dead && "Dead"].filter(Boolean).map((words) => el("span.badge", {}, words));
  return el(
    `li.tile.${kind}.${roles.includes("Turn") || roles.includes("Rolls") ? "current" : ""}`,
    {},
    el("header", {}, el("h3", {}, name), badges, el("span.state", {}, tracks.map(track))),
    points.length > 0 && el("dl.points", {}, points.map(pair)),
    traits.length > 0 && el("dl", {}, traits.map(pair)),
    el("p.hint", {}, facts.join(" · ")),
    notes && el("p.notes", {}, notes),
    el("div.orders", {}, offers.map((offer) => offerButton(offer, moment, name))),
  );
}

async function readHistory(before = 0) {
  const { events, more } = await ask("history", { table: screen.table, before });
  const line = ({ text, undone }) =>
    el(
      `li.${undone ? "undone" : ""}`,
      {},
      el("span", {}, text),
      undone && el("span.tag", {}, "undone"),
    );
  if (!before) one("#past ol").replaceChildren();
  one("#past ol").append(...events.map(line));
  one("#older").hidden = !more;
  one("#older").onclick = () => readHistory(events.at(-1).seq).catch(complain);
  open(one("#past"));
}
