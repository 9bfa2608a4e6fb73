// Uploading a table file: its questions, then what it would change, and only then the change.

import { el, one } from "./dom.js";
import { ask } from "./link.js";
import { complain, open, report } from "./tools.js";

const LARGEST_FILE = 1_000_000;

/** `applied` is given the id of the table that the file went to. */
export function wireUpload(applied) {
  one("#upload").onclick = () => one("#file").click();
  one("#file").onchange = async ({ target }) => {
    const [file] = target.files;
    if (file?.size > LARGEST_FILE) complain(new Error(`${file.name} is larger than the limit of 1 MB`));
    // A copy, so that what is applied is what was shown, even if the file is saved again.
    else if (file) await preview(new File([await file.arrayBuffer()], file.name), {}, applied).catch(complain);
    target.value = ""; // or choosing the same file again would do nothing
  };
}

async function preview(file, answers, applied, warning = "") {
  const dialog = one("#preview");
  const query = { name: file.name, answers: JSON.stringify(answers) };
  const { question, table, name, changes, seen, new: isNew } = await ask("file", { ...query, preview: "" }, file);

  function button(kind, words, action) {
    const onclick = () => {
      dialog.querySelector("footer").replaceChildren();
      action().catch((error) => {
        dialog.close();
        complain(error);
      });
    };
    return el(`button.${kind}`, { onclick }, words);
  }

  async function apply(play) {
    let answer;
    try {
      answer = await ask("file", { ...query, seen }, file);
    } catch (error) {
      if (error.lost || warning === error.message) throw error;
      return preview(file, answers, applied, error.message);
    }
    try {
      if (play) await ask("tables", {}, { type: "play", table });
    } catch ({ message }) {
      answer = { done: `${answer.done}. But the box has not turned to it: ${message}`, saved: false };
    }
    dialog.close();
    report(answer);
    applied(table);
  }

  const answering = ([value, words]) =>
    button("choice", words, () => preview(file, { ...answers, [question.key]: value }, applied));
  const heading = question?.text ?? (isNew ? `A new table: ${name}` : `Changes to ${name}`);
  const lines = changes?.length ? changes : ["Nothing would change."];
  const list = el("ul.changes", {}, lines.map((line) => el("li", {}, line)));
  const body = question ? question.options.map(answering) : [list];
  const ways = [button("", "Apply and play", () => apply(true)), button("primary", "Apply", () => apply(false))];
  one("#preview-title").textContent = file.name;
  dialog.querySelector(".body").replaceChildren(el("p.refusal", {}, warning), el("h3", {}, heading), ...body);
  dialog.querySelector("footer").replaceChildren(...(question ? [] : ways));
  open(dialog);
  dialog.querySelector(".body").focus();
}
