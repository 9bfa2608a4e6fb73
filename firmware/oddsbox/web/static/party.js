// The party editor's list of sheets.

/** @import { Link } from "./link.js" */
import { el, one, redraw } from "./dom.js";
import { draftFor, HOUSE, settleDrafts } from "./drafts.js";
import { putOnPaper } from "./paper.js";
import { failure, get, post } from "./requests.js";
import { followParty, openForm } from "./sheet.js";
import { complain, dialog, download, follow, report } from "./tools.js";
import { track } from "./tracks.js";
import { stepButtons } from "./undo.js";
import { wireUpload } from "./upload.js";
import { same } from "./values.js";

/** @type {Box.Party} */
let party;
/** @type {string} It stays on the table that it opened on, even when the box turns to another. */
let table = new URLSearchParams(location.search).get("table") ?? history.state?.dialog?.table;

/** @param {Link} link */
export function editParty(link) {
  const refresh = follow(link, fetchParty, draw);
  one("#sheet").addEventListener("close", () => party.table === table && draw(party));
  one("#download").onclick = () => download(party.file, "file", { table }).catch(complain);
  wireUpload((uploaded) => {
    table = uploaded;
    refresh();
  });
}

/** @returns {Promise<Box.Party>} */
async function fetchParty() {
  const wanted = table;
  const fresh = await get("party", table ? { table } : {});
  return wanted === table ? fresh : fetchParty();
}

/** @param {Box.Party} fresh */
function draw(fresh) {
  const reloaded = party ? null : history.state?.dialog;
  party = fresh;
  table = party.table;
  one("#table-name").textContent = party.name;
  followParty(party);
  if (!dialog("#sheet").open) settleDrafts(party);
  drawElsewhere();
  redraw(one("#steps"), [table, party.steps], () => stepButtons(table, party.steps));
  drawSheets();
  drawKind("character");
  drawKind("creature");
  drawKind("roll");
  drawHouse();
  redraw(one("#paper"), [table, party.name, party.sheets], preparePrinting);
  if (reloaded?.kind) openForm(party, reloaded.kind, reloaded.who);
}

/** A browser will not wait for the box once it has been asked to print. */
function preparePrinting() {
  const { sheets } = party;
  get("sheets", { table }).then(({ html }) => same(sheets, party.sheets) && putOnPaper(html), failure);
  return [];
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
  for (const list of ["character", "creature", "roll", "retired"]) {
    const some = sheets.filter((sheet) => (sheet.retired ? "retired" : sheet.kind) === list);
    redraw(one(`#${list}`), [table, some], () => some.map(card));
  }
  one("#attic").hidden = !sheets.some((sheet) => sheet.retired);
}

/** @param {Box.Kind} kind */
function drawKind(kind) {
  const section = `[data-kind=${kind}]`;
  const called = party.forms[kind]?.called;
  one(section).hidden = !called;
  one(`${section} h2`).textContent = `${called}s`;
  one(`${section} .add`).textContent = `New ${called}${draftFor(party, kind) ? " (unfinished)" : ""}`;
  one(`${section} .add`).onclick = () => openForm(party, kind);
}

function drawHouse() {
  one("#house").hidden = !party.house;
  if (!party.house) return;
  const { fields, values, defaults } = party.house;
  const changed = fields.filter(({ key }) => !same(values[key], defaults[key])).map(({ label }) => label);
  const about = changed.length ? `Changed: ${changed.join(", ")}` : "None changed";
  const isUnfinished = Boolean(draftFor(party, HOUSE));
  redraw(one("#house ul"), [about, isUnfinished], () => [houseCard(about, isUnfinished)]);
}

/** @param {string} about @param {boolean} isUnfinished */
function houseCard(about, isUnfinished) {
  const story = el("span.story", {}, el("b", {}, "House rules"), el("small", {}, about));
  const badge = isUnfinished && el("span.badge", {}, "Unfinished");
  return el("li", {}, el("button.rules", { onclick: () => openForm(party, HOUSE) }, story, badge));
}

/** @param {Box.PartySheet} sheet */
function tagOf({ retired, dead, offstage }) {
  if (retired) return "bring back";
  if (dead) return "dead";
  return offstage ? "off stage" : "";
}

/** @param {Box.PartySheet & {draft: boolean}} sheet */
function card(sheet) {
  const { name, ...others } = sheet.values;
  const about = Object.values(others)
    .filter((value) => typeof value === "string")
    .slice(0, 3);
  const where = tagOf(sheet);
  const back = { type: "retire", table, who: sheet.id, retired: false };
  const onclick = () =>
    sheet.retired ? post("party", back).then(report, complain) : openForm(party, sheet.kind, sheet.id);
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
