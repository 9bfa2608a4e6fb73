// One sheet's form. What is typed is kept as a draft until it is saved or discarded.

import { el, one } from "./dom.js";
import { form, shown } from "./form.js";
import { ask } from "./link.js";
import { recall, store } from "./stored.js";
import { complain, open, report } from "./tools.js";

const CHECK_MS = 300;
let opened; // the form on show, so that a late reply leaves any other alone

const draftKey = (table, which) => `draft/${table}/${which}`;
export const hasDraft = (table, which) => Boolean(recall(draftKey(table, which)));
const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
const only = (values, keep) => Object.fromEntries(Object.entries(values).filter(([key]) => keep(key)));
const hex = (byte) => byte.toString(16).padStart(2, "0");
const newId = () => [...crypto.getRandomValues(new Uint8Array(4))].map(hex).join("");

/** A new sheet whose reply was lost has arrived after all, so its draft is now an edit of it. */
export function settleDrafts({ table, forms, sheets }) {
  for (const key of Object.keys(forms).map((kind) => draftKey(table, kind))) {
    const draft = JSON.parse(recall(key));
    const sheet = draft && sheets.find(({ uid }) => uid === draft.id);
    if (!sheet) continue;
    const values = only(draft.values, (field) => !same(draft.values[field], sheet.values[field]));
    if (Object.keys(values).length) store(draftKey(table, sheet.id), JSON.stringify({ base: {}, values }));
    store(key, null);
  }
}

export function openForm({ table, forms }, kind, sheet) {
  const { fields, blank, defaults, called, invents } = forms[kind];
  const dialog = one("#sheet");
  const key = draftKey(table, sheet?.id ?? kind);
  const draft = JSON.parse(recall(key)) ?? { id: newId(), base: {}, values: {} };
  const self = Symbol("this opening");
  opened = self;
  const isOpen = () => opened === self && dialog.open;
  const build = (values) => form(fields, values, { ...defaults, ...sheet?.fallbacks });
  const asStored = (values) => build(values).read();

  let base = { ...asStored(sheet?.values ?? blank), ...draft.base };
  let invented = {};
  let current, checking;
  let hasTried = false;

  /** Only what the user changed is sent, with what it was, so whatever happened meanwhile stands. */
  function changes() {
    const values = current.read();
    const isChanged = (key) => !same(values[key], base[key]);
    return { values: only(values, isChanged), base: only(base, isChanged) };
  }

  const request = () =>
    sheet
      ? { type: "edit", table, who: sheet.id, ...changes() }
      : { type: "add", table, kind, id: draft.id, values: current.read() };

  function fill(values) {
    current = build(values);
    one("#fields").replaceChildren(...current.nodes);
  }

  function storeDraft() {
    const changed = changes();
    const isDirty = Object.keys(changed.values).length > 0;
    store(key, isDirty ? JSON.stringify({ id: draft.id, ...changed }) : null);
    one("#discard").hidden = !isDirty;
  }

  function refuse({ message = "", fields: mistakes = {} }) {
    const typed = changes().values;
    const told = only(mistakes, (key) => hasTried || key in typed);
    current.refuse(told);
    const summary = Object.keys(mistakes).length > 0 ? "Not saved. See the marked fields." : message;
    one("#refusal").textContent = hasTried ? summary : "";
  }

  /** The box judges each edit as it is typed, so a refusal comes and goes with its cause. */
  function edited() {
    storeDraft();
    clearTimeout(checking);
    const timer = setTimeout(async () => {
      const verdict = await ask("party", { check: "" }, request()).catch((error) => error);
      if (isOpen() && timer === checking && !verdict.lost && !verdict.now) refuse(verdict);
    }, CHECK_MS);
    checking = timer;
  }

  /** Someone else changed the same thing. Once that has been seen, saving again overrides it. */
  function crossed(now) {
    const theirs = only(asStored(now), (key) => key in now);
    const mistakes = {};
    for (const key of Object.keys(now)) {
      const take = () => {
        fill({ ...current.read(), [key]: theirs[key] });
        edited();
      };
      const change = `This was ${shown(base[key])} when you began, and is now ${shown(theirs[key])}.`;
      const button = el("button", { type: "button", onclick: take }, "Keep the box's");
      mistakes[key] = [el("span", {}, `${change} Save again to use yours. `, button)];
    }
    base = { ...base, ...theirs };
    storeDraft();
    refuse({ fields: mistakes });
  }

  async function submit(asked) {
    const sent = recall(key);
    clearTimeout(checking);
    checking = null;
    hasTried = true;
    one("#save").disabled = true;
    try {
      const answer = await ask("party", {}, asked);
      const isNews = asked.type !== "retire" && sent && answer.done === "Nothing changed";
      report(isNews ? { done: "The box already has that" } : answer);
      // Whatever was typed while the box thought about it is still to be saved.
      if (recall(key) === sent || asked.type === "retire") {
        if (asked.type !== "retire") store(key, null);
        if (isOpen()) dialog.close();
      }
    } catch (error) {
      if (!isOpen()) return complain(error);
      if (error.now) crossed(error.now);
      else refuse(error.lost ? { message: `${error.message}. It is safe to save again.` } : error);
      current.showFirstRefusal();
    } finally {
      if (opened === self) one("#save").disabled = false;
    }
  }

  async function surprise() {
    const rolled = asStored({ ...blank, ...(await ask("invent", { table })) });
    if (!isOpen()) return;
    const typed = current.read();
    const isFree = (key) => [null, base[key], invented[key]].some((value) => same(typed[key], value));
    invented = only(rolled, isFree);
    fill({ ...typed, ...invented });
    edited();
  }

  fill({ ...base, ...draft.values });
  storeDraft();
  one("#form-title").textContent = sheet ? sheet.values.name : `New ${called}`;
  one("#refusal").textContent = "";
  one("#save").disabled = false;
  one("#invent").hidden = Boolean(sheet) || !invents;
  one("#invent").onclick = () => surprise().catch((error) => (one("#refusal").textContent = error.message));
  one("#retire").hidden = !sheet;
  one("#retire").onclick = () => submit({ type: "retire", table, who: sheet.id, retired: true });
  one("#discard").onclick = () => {
    store(key, null);
    dialog.close();
  };
  one("#fields").oninput = edited;
  one("#fields").onkeydown = toNextField;
  one("#sheet form").onsubmit = (event) => {
    event.preventDefault();
    submit(request());
  };
  open(dialog, { table, kind, who: sheet?.id });
  one("#fields").scrollTop = 0;
  one(sheet ? "#sheet [data-close]" : "#fields input").focus();
}

/** Enter would otherwise save a sheet that has only its name. */
function toNextField(event) {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, select")) return;
  event.preventDefault();
  const boxes = [...event.currentTarget.querySelectorAll("input, select, textarea"), one("#save")];
  boxes[boxes.indexOf(event.target) + 1].focus();
}
