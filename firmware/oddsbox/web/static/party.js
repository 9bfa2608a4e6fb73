// The party editor's list of sheets.

import { all, el, one, redraw } from "./dom.js";
import { draftFor, HOUSE, settleDrafts } from "./drafts.js";
import { ask } from "./link.js";
import { followParty, openForm } from "./sheet.js";
import { complain, download, follow, report } from "./tools.js";
import { track } from "./tracks.js";
import { stepButtons } from "./undo.js";
import { wireUpload } from "./upload.js";
import { same } from "./values.js";

let party;
// It stays on the table that it opened on, even when the box turns to another.
let table = new URLSearchParams(location.search).get("table") ?? history.state?.dialog?.table;

export function editParty(link) {
  const refresh = follow(link, fetchParty, draw);
  one("#sheet").addEventListener("close", () => party.table === table && draw(party));
  one("#download").onclick = () => download(party.file, "file", { table }).catch(complain);
  wireUpload((uploaded) => {
    table = uploaded;
    refresh();
  });
}

async function fetchParty() {
  const wanted = table;
  const fresh = await ask("party", table ? { table } : {});
  return wanted === table ? fresh : fetchParty();
}

function draw(fresh) {
  const reloaded = !party && history.state?.dialog;
  party = fresh;
  table = party.table;
  one("#table-name").textContent = party.name;
  followParty(party);
  if (!one("#sheet").open) settleDrafts(party);
  drawElsewhere();
  redraw(one("#steps"), [table, party.steps], () => stepButtons(table, party.steps));
  drawSheets();
  for (const section of all("[data-kind]")) drawKind(section);
  drawHouse();
  if (reloaded?.kind) openForm(party, reloaded.kind, reloaded.who);
}

function drawElsewhere() {
  const { playing } = party;
  one("#elsewhere").hidden = playing.table === table;
  redraw(one("#elsewhere"), [party.name, playing], () => [
    `You are editing ${party.name}. The box is playing `,
    el("a", { href: `/party?${new URLSearchParams({ table: playing.table })}` }, playing.name),
    ".",
  ]);
}

function drawSheets() {
  const sheets = party.sheets.map((sheet) => ({ ...sheet, draft: Boolean(draftFor(party, sheet.kind, sheet.id)) }));
  for (const list of ["character", "creature", "retired"]) {
    const some = sheets.filter((sheet) => (sheet.retired ? "retired" : sheet.kind) === list);
    redraw(one(`#${list}`), [table, some], () => some.map(card));
  }
  one("#attic").hidden = !sheets.some((sheet) => sheet.retired);
}

function drawKind(section) {
  const { kind } = section.dataset;
  const called = party.forms[kind]?.called;
  section.hidden = !called;
  section.firstChild.textContent = `${called}s`;
  section.lastChild.textContent = `New ${called}${draftFor(party, kind) ? " (unfinished)" : ""}`;
  section.lastChild.onclick = () => openForm(party, kind);
}

function drawHouse() {
  one("#house").hidden = !party.house;
  if (!party.house) return;
  const { fields, values, defaults } = party.house;
  const changed = fields.filter(({ key }) => !same(values[key], defaults[key])).map(({ title }) => title);
  const about = changed.length ? `Changed: ${changed.join(", ")}` : "None changed";
  const isUnfinished = Boolean(draftFor(party, HOUSE));
  redraw(one("#house ul"), [about, isUnfinished], () => [houseCard(about, isUnfinished)]);
}

function houseCard(about, isUnfinished) {
  const story = el("span.story", {}, el("b", {}, "House rules"), el("small", {}, about));
  const badge = isUnfinished && el("span.badge", {}, "Unfinished");
  return el("li", {}, el("button.rules", { onclick: () => openForm(party, HOUSE) }, story, badge));
}

function tagOf({ retired, dead, offstage }) {
  if (retired) return "bring back";
  if (dead) return "dead";
  return offstage ? "off stage" : "";
}

function card(sheet) {
  const { name, ...others } = sheet.values;
  const about = Object.values(others).filter((value) => typeof value === "string").slice(0, 3);
  const where = tagOf(sheet);
  const back = { type: "retire", table, who: sheet.id, retired: false };
  const onclick = () =>
    sheet.retired ? ask("party", {}, back).then(report, complain) : openForm(party, sheet.kind, sheet.id);
  return el(
    "li",
    {},
    el(
      `button.card.${sheet.kind}`,
      { onclick },
      el("span.initial", { ariaHidden: "true" }, [...name][0]),
      el("span.story", {}, el("b", {}, name), el("small", {}, about.join(" · "))),
      sheet.draft && el("span.badge", {}, "Unfinished"),
      where ? el("span.tag", {}, where) : el("span.state", {}, sheet.tracks.map(track)),
    ),
  );
}
