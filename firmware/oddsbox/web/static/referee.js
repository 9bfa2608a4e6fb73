// The referee's screen. It knows no game: its buttons are the entries of the box's own lists.

import { el, one, redraw } from "./dom.js";
import { ask } from "./link.js";
import { complain, follow, open, report } from "./tools.js";
import { track } from "./tracks.js";

let screen;
let refresh;
let isWaiting = false;
let seen; // the table and the moment of the first touch, which a list that it opens must keep to

export function showReferee(link) {
  refresh = follow(link, () => ask("referee"), draw);
}

function draw(fresh) {
  screen = fresh;
  const { bars, sheets, next, turn } = screen;
  const actor = sheets.find((sheet) => sheet.id === turn?.who);
  const whose = actor ? ` · ${actor.name}'s turn` : "";
  const round = turn ? `Round ${turn.round}${whose}` : "Next roll";
  const { title, pool, chance, note } = next ?? { title: "Nothing to roll" };
  one("#table-name").textContent = screen.name;
  redraw(one("#next"), [round, next], () => [
    el("h2", {}, round),
    el("p", {}, el("b", {}, title), " ", el("span", {}, [pool, chance?.words, note].filter(Boolean).join(" · "))),
  ]);
  for (const place of ["play", "foes", "undo"]) {
    const reading = place === "undo" && el("button", { onclick: () => readHistory().catch(complain) }, "History");
    redraw(one(`#${place}`), bars[place], () => [...bars[place].map((each) => button(each, place)), reading]);
  }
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

function tile({ id, name, kind, dead, tracks, points, traits, facts, notes, entries, roles }) {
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
    el("div.orders", {}, entries.map((entry) => button(entry, id, [], name))),
  );
}

function button({ label, note, does }, place, before = [], whose = "") {
  const path = [...before, label];
  const onclick = () => {
    if (does === "nothing" || isWaiting) return;
    if (!before.length) seen = { table: screen.table, seq: screen.seq };
    once(does === "list" ? list : order, place, path);
  };
  const words = does === "list" ? `${label}…` : label;
  const ariaDisabled = String(does === "nothing");
  const node = el("button.order", { onclick, title: note, ariaDisabled }, el("span", {}, words));
  if (whose) node.ariaLabel = `${label}: ${whose}`;
  if (before.length && note) node.append(el("small", {}, note));
  return node;
}

/** One thing at a time, so that a slow box is not asked twice. */
async function once(action, ...given) {
  isWaiting = true;
  one("#content").ariaBusy = "true";
  try {
    await action(...given);
  } catch (error) {
    one("#choices").close();
    complain(error);
  }
  await refresh();
  one("#content").ariaBusy = "false";
  isWaiting = false;
}

async function order(place, path) {
  one("#choices").close();
  report(await ask("referee", {}, { ...seen, place, path }));
}

async function list(place, path) {
  const { title, note, entries } = await ask("referee/list", {}, { place, path });
  const choices = el("div.choices", {}, entries.map((entry) => button(entry, place, path)));
  one("#choices-title").textContent = title || path.at(-1);
  one("#choices .body").replaceChildren(el("p.hint", {}, note), choices);
  open(one("#choices"));
  choices.firstChild?.focus();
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
