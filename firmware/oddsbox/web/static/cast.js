// Who is at the table, with their tracks.

import { el, one, redraw } from "./dom.js";
import { track } from "./tracks.js";

/** @param {Pick<Box.View, "sheets" | "turn">} view @param {number} most */
export function drawSheets({ sheets, turn }, most) {
  redraw(one("#sheets"), [sheets, turn], () => rows(sheets, turn, most));
  one("#round").textContent = turn ? `· Round ${turn.round}` : "";
  one(".tracks").hidden = !sheets.length;
}

/** @param {Box.Sheet[]} every @param {Box.Turn | null} turn @param {number} most */
function rows(every, turn, most) {
  /** @param {Box.Sheet} sheet */
  const isDue = (sheet) => sheet.id === turn?.who;
  /** @param {Box.Sheet} sheet In a crowd the dead give way first, and whoever acts never does. */
  const rank = (sheet) => {
    if (sheet.roller || sheet.opponent || isDue(sheet)) return 0;
    return sheet.dead ? 2 : 1;
  };
  const shown = new Set([...every].sort((a, b) => rank(a) - rank(b)).slice(0, most));
  const more = every.length - shown.size;
  const items = every
    .filter((sheet) => shown.has(sheet))
    .map((sheet) => {
      const role = (isDue(sheet) && "Turn") || (sheet.roller && "Rolls") || (sheet.opponent && "Target");
      const isActing = turn ? isDue(sheet) : sheet.roller;
      const plight = (sheet.dead && "dead") || (sheet.down && "down") || "";
      return el(
        `li.${sheet.kind}.${plight}.${isActing ? "acting" : ""}`,
        {},
        name(sheet, every),
        plight ? el("span.tag", {}, plight) : el("span.state", {}, sheet.tracks.map(track)),
        role && el("span.badge", {}, role),
      );
    });
  return [...items, more > 0 && el("li.more", {}, `and ${more} more`)];
}

/**
 * A name that must be shortened loses what it shares with another, and keeps what it does not.
 * @param {Box.Sheet} sheet @param {Box.Sheet[]} every
 */
function name(sheet, every) {
  const words = sheet.name.split(" ");
  /** @param {Box.Sheet} other */
  const shared = (other) => words.findIndex((word, place) => word !== other.name.split(" ")[place]);
  const from = Math.max(0, ...every.filter((other) => other !== sheet).map(shared)) || words.length;
  const own = words.slice(from).join(" ");
  return el("b", {}, el("span", {}, words.slice(0, from).join(" ")), own && el("span.own", {}, ` ${own}`));
}
