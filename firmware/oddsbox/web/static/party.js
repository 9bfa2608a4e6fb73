// The party editor.

import { all, el, one, redraw } from "./dom.js";
import { filledIn, form } from "./form.js";
import { ask } from "./link.js";
import { track } from "./tracks.js";

const TOAST_MS = 5000;
const LARGEST_FILE = 1_000_000;
let party;
let toastTimer;

export function editParty(link) {
  let granted = false;
  let seen;
  link.on("access", (access) => {
    granted = access.granted;
    one("#roster").hidden = !(granted && party);
    if (granted) refresh();
  });
  link.on("view", ({ seq, table, tally }) => {
    const state = JSON.stringify([seq, table, Boolean(tally)]);
    if (granted && state !== seen) refresh();
    seen = state;
  });

  for (const button of all("[data-add]")) button.onclick = () => openForm(button.dataset.add);
  one("#cancel").onclick = () => one("dialog").close();
  one("#download").onclick = () => save(party.file, "file", { table: party.table }).catch(complain);
  one("#backup").onclick = () => save("oddsbox-backup.db", "backup").catch(complain);
  one("#upload").onclick = () => one("#file").click();
  one("#file").onchange = async ({ target }) => {
    if (target.files.length) await upload(target.files[0]).catch(complain);
    target.value = ""; // or choosing the same file again would do nothing
  };
}

let asked = 0;

async function refresh() {
  const turn = ++asked;
  const fresh = await ask("party").then((response) => response.json(), () => null);
  if (!fresh || turn !== asked) return; // the link reports a lost box, and a later answer wins
  party = fresh;
  one("#table-name").textContent = party.name;
  one("#locked").hidden = !party.locked;
  one("#roster").hidden = false;
  for (const list of ["character", "creature", "retired"]) {
    const sheets = party.sheets.filter((sheet) => (sheet.retired ? "retired" : sheet.kind) === list);
    redraw(one(`#${list}`), [party.table, sheets], () => sheets.map(card));
  }
  one("#attic").hidden = !party.sheets.some((sheet) => sheet.retired);
}

function card(sheet) {
  const { name, ...others } = sheet.values;
  const about = Object.values(others).filter((value) => typeof value === "string").slice(0, 3);
  const where = sheet.retired ? "bring back" : sheet.dead ? "dead" : sheet.offstage && "off stage";
  const back = { type: "retire", table: party.table, who: sheet.id, retired: false };
  const onclick = () => (sheet.retired ? change(back).catch(complain) : openForm(sheet.kind, sheet));
  return el(
    "li",
    {},
    el(
      `button.card.${sheet.kind}`,
      { onclick },
      el("span.initial", { ariaHidden: "true" }, [...name][0]),
      el("span.story", {}, el("b", {}, name), el("small", {}, about.join(" · "))),
      where ? el("span.tag", {}, where) : el("span.state", {}, sheet.tracks.map(track)),
    ),
  );
}

function openForm(kind, sheet) {
  // The box may turn to another table while the form is open, so the form keeps its own.
  const { table, forms } = party;
  const { fields, blank } = forms[kind];
  let current;

  function fill(values) {
    current = form(fields, values, sheet?.fallbacks);
    one("#fields").replaceChildren(...current.nodes);
  }

  async function attempt(action) {
    one("#refusal").textContent = "";
    one("#save").disabled = true;
    await action().catch((error) => (one("#refusal").textContent = error.message));
    one("#save").disabled = false;
  }

  const submit = (request) =>
    attempt(() => change({ table, ...request }).then(() => one("dialog").close()));

  fill(sheet?.values ?? blank);
  const opened = current.read();
  one("#form-title").textContent = sheet ? sheet.values.name : `New ${kind}`;
  one("#refusal").textContent = "";
  one("#invent").hidden = Boolean(sheet) || kind !== "character";
  one("#invent").onclick = () =>
    attempt(async () => fill({ ...blank, ...(await (await ask("invent", { table })).json()) }));
  one("#retire").hidden = !sheet;
  one("#retire").onclick = () => submit({ type: "retire", who: sheet.id, retired: true });
  one("form").onsubmit = (event) => {
    event.preventDefault();
    const values = current.read();
    if (sheet) submit({ type: "edit", who: sheet.id, values: differences(opened, values) });
    else submit({ type: "add", kind, values: filledIn(values) });
  };
  one("dialog").showModal();
  one("#fields").scrollTop = 0;
  one(sheet ? "#cancel" : "#fields input").focus();
}

/** Only what the user changed is sent, so whatever happened in play meanwhile stands. */
function differences(before, after) {
  const changed = ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]);
  return Object.fromEntries(Object.entries(after).filter(changed));
}

const change = (request) => ask("party", {}, JSON.stringify(request)).then(report);

async function upload(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than the limit of 1 MB`);
  await report(await ask("file", { name: file.name }, file));
}

async function save(file, path, query) {
  const href = URL.createObjectURL(await (await ask(path, query)).blob());
  el("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function report(response) {
  const { done, question } = await response.json();
  toast(done, "");
  if (!question) toastTimer = setTimeout(() => toast("", ""), TOAST_MS);
}

/** A complaint stays until it is tapped: it may name a line to go and fix. */
const complain = (error) => toast(error.message, "wrong");

function toast(textContent, className) {
  clearTimeout(toastTimer);
  Object.assign(one("#toast"), { textContent, className, onclick: () => toast("", "") });
}
