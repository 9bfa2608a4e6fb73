// The referee's screen. It knows no game: its buttons are what the box offers.

/** @import { Link } from "./link.js" */
import { el, joined, one, redraw } from "./dom.js";
import { offerButton } from "./offers.js";
import { followPast, openPast } from "./past.js";
import { get } from "./requests.js";
import { pastRoll } from "./rolls.js";
import { drawSeating, openSeating } from "./seating.js";
import { follow } from "./tools.js";
import { track } from "./tracks.js";
import { stepButtons } from "./undo.js";

const LISTS = { character: "characters", creature: "creatures", roll: "anyone" };

/** @type {Box.RefereeScreen} */
let screen;
/** @type {() => Promise<void>} */
let refresh;

const moment = () => ({ table: screen.table, seq: screen.seq, refresh });

/** @param {Link} link */
export function showReferee(link) {
  refresh = follow(link, () => get("referee"), draw);
  link.on("view", ({ stage }) => one("#turn").classList.toggle("thrown", stage === "rolling"));
}

/** @param {Box.RefereeScreen} fresh */
function draw(fresh) {
  screen = fresh;
  const { table, steps, sheets, last, next, turn, asking, play, everyone, foes } = screen;
  const actor = sheets.find((sheet) => sheet.id === turn?.who);
  const whose = actor ? ` · ${actor.name}'s turn` : "";
  const round = turn ? `Round ${turn.round}${whose}` : "Next roll";
  const { title, pool, chance, note } = next ?? { title: "Nothing to roll" };
  one("#table-name").textContent = screen.name;
  redraw(one("#next"), [round, next], () => [
    el("h2", {}, round),
    el("p", {}, el("b", {}, title), " ", el("span", {}, joined([pool, chance?.words, note]))),
  ]);
  redraw(one("#last"), last, () => (last.length ? [pastRoll(last[0], last.slice(1))] : []));
  for (const [bar, offers] of Object.entries({
    replies: asking ? play : [],
    play: asking ? [] : play,
    everyone,
    foes,
  })) {
    redraw(one(`#${bar}`), offers, () => offers.map((offer) => offerButton(offer, moment)));
  }
  redraw(one("#undo"), [table, steps], () => [
    ...stepButtons(table, steps),
    el("button", { onclick: () => openPast(table) }, "History"),
    el("button", { onclick: openSeating }, "Seats"),
  ]);
  /** @param {Box.RefereeSheet} sheet */
  const listOf = (sheet) => (sheet.offstage ? "offstage" : LISTS[sheet.kind]);
  for (const list of [...Object.values(LISTS), "offstage"]) {
    const some = sheets.filter((sheet) => listOf(sheet) === list).map(withRoles);
    redraw(one(`#${list}`), some, () => some.map(tile));
  }
  one("#cast").textContent = `${screen.kinds.character}s`;
  one("#against").hidden = !screen.kinds.creature;
  one("#anyones").hidden = !sheets.some((sheet) => sheet.kind === "roll");
  one("#wings").hidden = !sheets.some((sheet) => sheet.offstage);
  drawSeating(table, screen.seating);
  followPast();
}

/** @param {Box.RefereeSheet} sheet */
function withRoles(sheet) {
  const roles = { Turn: screen.turn?.who === sheet.id, Rolls: sheet.roller, Opponent: sheet.opponent };
  return { ...sheet, roles: Object.entries(roles).flatMap(([role, has]) => (has ? role : [])) };
}

/** @param {ReturnType<typeof withRoles>} sheet */
function tile({ name, kind, dead, tracks, points, traits, facts, notes, offers, roles }) {
  /** @param {[string, string]} pair */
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
    el(
      "div.orders",
      {},
      offers.map((offer) => offerButton(offer, moment, name)),
    ),
  );
}
