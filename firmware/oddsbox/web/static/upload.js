// Uploading a table file: which table, its questions, what it would change, and only then the change.

import { el, one } from "./dom.js";
import { failure, post, previewFile } from "./requests.js";
import { complain, dialog, open, report, warn } from "./tools.js";

/**
 * @typedef {object} Upload
 * @property {File} file
 * @property {Record<string, string>} answers so far
 * @property {string} [table] if the referee has chosen one
 * @property {(table: string) => void} applied is given the id of the table that the file went to
 */

const LARGEST_FILE = 1_000_000;
/** @type {Upload} The one that was last asked about, so that no earlier reply is drawn over it. */
let latest;

/** @param {Upload["applied"]} applied */
export function wireUpload(applied) {
  const chooser = one("#file", HTMLInputElement);
  one("#upload").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) await begin(file, applied).catch(complain);
    chooser.value = ""; // or choosing the same file again would do nothing
  };
}

/** @param {File} chosen @param {Upload["applied"]} applied */
async function begin(chosen, applied) {
  if (chosen.size > LARGEST_FILE) return warn(`Not done: ${chosen.name} is larger than the limit of 1 MB`);
  // A copy, so that what is applied is what was shown, even if the file is saved again.
  const file = new File([await chosen.arrayBuffer()], chosen.name);
  await preview({ file, answers: {}, applied });
  open("#preview");
  one("#preview .body").focus();
}

/** @param {Upload} upload */
function queryFor({ file, answers, table }) {
  return { name: file.name, answers: JSON.stringify(answers), ...(table === undefined ? {} : { table }) };
}

/** @param {Upload} upload */
async function preview(upload, warning = "") {
  latest = upload;
  /** @type {Partial<Box.Refusal>} */
  const told = await previewFile(upload.file, queryFor(upload)).catch((error) => {
    const { refusal } = failure(error);
    if (refusal?.tables) return refusal; // another table may take it
    throw error;
  });
  if (upload !== latest) return;
  one("#preview-title").textContent = upload.file.name;
  drawTables(upload, told);
  one("#preview .body").replaceChildren(el("p.refusal", {}, told.error ?? warning), ...body(upload, told));
  one("#preview footer").replaceChildren(...applyButtons(upload, told));
}

/**
 * Nothing of the last preview can be pressed while the box thinks.
 * @param {() => Promise<void>} action
 */
function proceed(action) {
  one("#preview footer").replaceChildren();
  for (const choice of one("#preview .body").querySelectorAll("button")) choice.disabled = true;
  action().catch((error) => {
    dialog("#preview").close();
    complain(error);
  });
}

/** @param {string} kind @param {string} words @param {() => Promise<void>} action */
function button(kind, words, action) {
  const onclick = () => {
    one("#preview .body").focus();
    proceed(action);
  };
  return el(`button.${kind}`, { onclick }, words);
}

/**
 * Answers about one table say nothing about another.
 * @param {Upload} upload @param {Box.Previewed} told
 */
function drawTables(upload, told) {
  const select = one("#upload-to", HTMLSelectElement);
  const chosen = told.new ? "" : told.table || upload.table;
  const options = (told.tables ?? []).map(([id, name]) => el("option", { value: id, selected: id === chosen }, name));
  const prompt = chosen === undefined ? [el("option", { disabled: true, selected: true }, "Choose a table")] : [];
  select.replaceChildren(...prompt, ...options);
  select.onchange = () => proceed(() => preview({ ...upload, answers: {}, table: select.value }));
}

/** @param {Upload} upload @param {Partial<Box.Refusal>} told */
function body(upload, { error, question, name, changes = [], new: isNew }) {
  if (error) return [];
  if (question) return asking(upload, question);
  const lines = changes.length ? changes : ["Nothing would change."];
  const heading = isNew ? `A new table: ${name}` : `Changes to ${name}`;
  return [
    el("h3", {}, heading),
    el(
      "ul.changes",
      {},
      lines.map((line) => el("li", {}, line)),
    ),
  ];
}

/** @param {Upload} upload @param {Box.Question} question */
function asking(upload, { key, text, detail, options }) {
  /** @param {[string, string]} option */
  const choice = ([answer, words]) =>
    button("choice", words, () => preview({ ...upload, answers: { ...upload.answers, [key]: answer } }));
  return [el("h3", {}, text), el("p.detail", {}, detail), ...options.map(choice)];
}

/** @param {Upload} upload @param {Box.Previewed} told */
function applyButtons(upload, { table, seen }) {
  if (!table || !seen) return [];
  return [
    button("", "Apply and play", () => apply(upload, table, seen, true)),
    button("primary", "Apply", () => apply(upload, table, seen, false)),
  ];
}

/** @param {Upload} upload @param {string} table @param {string} seen @param {boolean} andPlay */
async function apply(upload, table, seen, andPlay) {
  let reply;
  try {
    reply = await post("file", upload.file, { ...queryFor(upload), seen });
  } catch (error) {
    const { refusal } = failure(error);
    if (!refusal) throw error;
    return preview(upload, refusal.error);
  }
  if (andPlay) reply = await play(table, reply);
  dialog("#preview").close();
  report(reply);
  upload.applied(table);
}

/** @param {string} table @param {Box.Done} reply @returns {Promise<Box.Done>} */
async function play(table, reply) {
  try {
    await post("tables", { type: "play", table });
    return reply;
  } catch (error) {
    return { done: `${reply.done}. But the box has not turned to it: ${failure(error).message}`, saved: false };
  }
}
