// Uploading a table file: which table, its questions, what it would change, and only then the change.
//
// An upload has its `file`, the `answers` so far, the `table` if the referee has chosen one, and
// `applied`, which is given the id of the table that the file went to.

import { el, one } from "./dom.js";
import { ask } from "./link.js";
import { complain, open, report } from "./tools.js";

const LARGEST_FILE = 1_000_000;
let latest; // the upload that was last asked about, so that no earlier reply is drawn over it

export function wireUpload(applied) {
  one("#upload").onclick = () => one("#file").click();
  one("#file").onchange = async ({ target }) => {
    const [file] = target.files;
    if (file) await begin(file, applied).catch(complain);
    target.value = ""; // or choosing the same file again would do nothing
  };
}

async function begin(chosen, applied) {
  if (chosen.size > LARGEST_FILE) throw new Error(`${chosen.name} is larger than the limit of 1 MB`);
  // A copy, so that what is applied is what was shown, even if the file is saved again.
  const file = new File([await chosen.arrayBuffer()], chosen.name);
  await preview({ file, answers: {}, applied });
  open(one("#preview"));
  one("#preview .body").focus();
}

function send({ file, answers, table }, query) {
  const chosen = table === undefined ? {} : { table };
  return ask("file", { name: file.name, answers: JSON.stringify(answers), ...chosen, ...query }, file);
}

async function preview(upload, warning = "") {
  latest = upload;
  const told = await send(upload, { preview: "" }).catch((error) => {
    if (error.tables) return error; // another table may take it
    throw error;
  });
  if (upload !== latest) return;
  one("#preview-title").textContent = upload.file.name;
  drawTables(upload, told);
  one("#preview .body").replaceChildren(el("p.refusal", {}, told.error ?? warning), ...body(upload, told));
  one("#preview footer").replaceChildren(...(told.seen ? applyButtons(upload, told) : []));
}

/** Nothing of the last preview can be pressed while the box thinks. */
function proceed(action) {
  one("#preview footer").replaceChildren();
  for (const choice of one("#preview .body").querySelectorAll("button")) choice.disabled = true;
  action().catch((error) => {
    one("#preview").close();
    complain(error);
  });
}

function button(kind, words, action) {
  const onclick = () => {
    one("#preview .body").focus();
    proceed(action);
  };
  return el(`button.${kind}`, { onclick }, words);
}

/** Answers about one table say nothing about another. */
function drawTables(upload, told) {
  const select = one("#upload-to");
  const chosen = told.new ? "" : told.table || upload.table;
  const options = told.tables.map(([id, name]) => el("option", { value: id, selected: id === chosen }, name));
  const prompt = chosen === undefined ? [el("option", { disabled: true, selected: true }, "Choose a table")] : [];
  select.replaceChildren(...prompt, ...options);
  select.onchange = () => proceed(() => preview({ ...upload, answers: {}, table: select.value }));
}

function body(upload, { error, question, name, changes, new: isNew }) {
  if (error) return [];
  if (question) return asking(upload, question);
  const lines = changes.length ? changes : ["Nothing would change."];
  const heading = isNew ? `A new table: ${name}` : `Changes to ${name}`;
  return [el("h3", {}, heading), el("ul.changes", {}, lines.map((line) => el("li", {}, line)))];
}

function asking(upload, { key, text, detail, options }) {
  const choice = ([answer, words]) =>
    button("choice", words, () => preview({ ...upload, answers: { ...upload.answers, [key]: answer } }));
  return [el("h3", {}, text), el("p.detail", {}, detail), ...options.map(choice)];
}

function applyButtons(upload, told) {
  return [
    button("", "Apply and play", () => apply(upload, told, true)),
    button("primary", "Apply", () => apply(upload, told, false)),
  ];
}

async function apply(upload, { table, seen }, andPlay) {
  let reply;
  try {
    reply = await send(upload, { seen });
  } catch (error) {
    if (error.lost) throw error;
    return preview(upload, error.message);
  }
  if (andPlay) reply = await play(table, reply);
  one("#preview").close();
  report(reply);
  upload.applied(table);
}

async function play(table, reply) {
  try {
    await ask("tables", {}, { type: "play", table });
    return reply;
  } catch ({ message }) {
    return { done: `${reply.done}. But the box has not turned to it: ${message}`, saved: false };
  }
}
