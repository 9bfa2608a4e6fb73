// The referee's History: the table's events, newest first, kept up to date while it is open.

import { all, el, one } from "./dom.js";
import { get } from "./requests.js";
import { complain, dialog, open } from "./tools.js";

let table = "";
/** @type {number | undefined} The list goes back at least to this event. */
let oldest;
let reads = 0;

/** @param {string} wanted */
export async function openPast(wanted) {
  [table, oldest] = [wanted, undefined];
  one("#past ol").replaceChildren();
  open("#past");
  await read();
}

/** Call it when the table may have changed. */
export async function followPast() {
  if (dialog("#past").open) await read();
}

/** All of it each time, since an undo changes old lines. So reading twice can double nothing. */
async function read() {
  const mine = ++reads;
  /** @type {Box.PastEvent[]} */
  const events = [];
  let page;
  try {
    do {
      page = await get("history", { table, before: String(events.at(-1)?.seq ?? 0) });
      if (mine !== reads) return;
      events.push(...page.events);
    } while (page.more && oldest !== undefined && events[events.length - 1].seq > oldest);
  } catch (error) {
    dialog("#past").close();
    return complain(error);
  }
  oldest ??= events.at(-1)?.seq;
  draw(events, page.more);
}

/** @param {Box.PastEvent[]} events @param {boolean} more */
function draw(events, more) {
  const [list, scroller] = [one("#past ol"), one("#past .body")];
  const newest = all("li", list)[0]?.id;
  const place = scroller.scrollTop;
  list.replaceChildren(...events.map(line));
  // Whoever is reading further down keeps their line.
  const gained = place > 0 && newest ? (document.getElementById(newest)?.offsetTop ?? 0) - list.offsetTop : 0;
  scroller.scrollTop = place + Math.max(0, gained);
  one("#older").hidden = !more;
  one("#older").onclick = () => {
    oldest = events[events.length - 1].seq - 1;
    read();
  };
}

/** @param {Box.PastEvent} event */
function line({ seq, text, undone }) {
  const tag = undone && el("span.tag", {}, "undone");
  return el(`li.${undone ? "undone" : ""}`, { id: `event-${seq}` }, el("span", {}, text), tag);
}
