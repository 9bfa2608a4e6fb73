// The box's tables. Only Play takes the box away from the one that it is on.

import { el, one, redraw } from "./dom.js";
import { ask } from "./link.js";
import { recall, store } from "./stored.js";
import { complain, download, follow, open, report } from "./tools.js";
import { stepButtons } from "./undo.js";
import { wireUpload } from "./upload.js";

let refresh;

export function showTables(link) {
  refresh = follow(link, () => ask("tables"), draw);
  one("#make").onclick = () => askName("New table", { type: "make" }, "");
  one("#backup").onclick = () => download("oddsbox-backup.db", "backup").catch(complain);
  wireUpload(refresh);
}

function draw({ tables, unreadable, games }) {
  for (const [list, away] of [["#tables", false], ["#away", true]]) {
    const some = tables.filter((table) => table.away === away);
    redraw(one(list), some, () => some.map(card));
  }
  redraw(one("#unreadable"), unreadable, () => unreadable.map(unreadableCard));
  one("#attic").hidden = !tables.some((table) => table.away);
  redraw(one("#game"), games, () => Object.entries(games).map(([id, title]) => new Option(title, id)));
}

function card({ table, name, game, sheets, playing, away, steps }) {
  const control = (tag, words, properties) =>
    el(tag, { ariaLabel: `${words}: ${name}`, ...properties }, words);
  const change = (words, request) =>
    control("button", words, { onclick: () => ask("tables", {}, { table, ...request }).then(report, complain) });
  const rename = () => askName(`Rename ${name}`, { type: "rename", table }, name);
  const isBegun = sheets !== null;
  const count = sheets === 1 ? "1 sheet" : `${sheets} sheets`;
  const size = isBegun ? count : "a sample to try";
  const controls = away
    ? [change("Bring back", { type: "put away", away: false })]
    : [
        !playing && change("Play", { type: "play" }),
        isBegun && control("a.button", "Edit", { href: `/party?${new URLSearchParams({ table })}` }),
        isBegun && control("button", "Rename", { onclick: rename }),
        !playing && change("Put away", { type: "put away", away: true }),
      ];
  return el(
    `li.tile.${playing ? "current" : ""}`,
    {},
    el("header", {}, el("h3", {}, name), playing && el("span.badge", {}, "In play")),
    el("p.hint", {}, `${game} · ${size}`),
    el("div.orders", {}, controls),
    !away && el("div.steps", {}, stepButtons(table, steps, name)),
  );
}

function unreadableCard({ name, needs }) {
  return el("li.tile", {}, el("h3", {}, name), el("p.hint", {}, `${needs}. It is kept as it was.`));
}

function askName(heading, request, name) {
  const [dialog, box, key] = [one("#naming"), one("#title"), `name/${request.table ?? ""}`];
  const refuse = (words) => {
    one("#refusal").textContent = words;
    box.ariaInvalid = String(Boolean(words));
  };
  one("#naming-title").textContent = heading;
  one("#which-game").hidden = request.type !== "make";
  box.value = recall(key) ?? name;
  box.oninput = () => {
    store(key, box.value);
    refuse("");
  };
  refuse("");
  const submit = async (event) => {
    event.preventDefault();
    const isStillOpen = () => dialog.open && dialog.querySelector("form").onsubmit === submit;
    try {
      report(await ask("tables", {}, { ...request, name: box.value, game: one("#game").value }));
      store(key, null);
      if (isStillOpen()) dialog.close();
    } catch (error) {
      if (isStillOpen()) refuse(error.message);
      else complain(error);
    }
  };
  dialog.querySelector("form").onsubmit = submit;
  open(dialog);
  box.focus();
}
