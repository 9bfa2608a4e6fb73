// The form for one sheet, or for the house rules. What is typed stays a draft until it is saved or discarded.

/** @import { Draft, FormKind, Subject } from "./drafts.js" */
/** @import { Failure } from "./requests.js" */
/** @import { Values } from "./values.js" */
import { CHOOSE, markClashes, showFirstRefusal } from "./clashes.js";
import { all, button, first, one } from "./dom.js";
import * as drafts from "./drafts.js";
import { form, markMistakes } from "./form.js";
import { checkEdit, failure, get, post } from "./requests.js";
import { complain, dialog, offer, open, report } from "./tools.js";
import { only, same, tagged } from "./values.js";

/**
 * @typedef {Record<string, string>} Answers
 * @typedef {(answers: Answers) => Promise<Box.Done>} Action
 */

const CHECK_MS = 300;
/** @type {SheetForm | undefined} The one that was opened last, so that a late reply leaves any other alone. */
let latest;

/** @param {Box.Party} party @param {FormKind} kind @param {number} [who] */
export function openForm(party, kind, who) {
  latest = new SheetForm(party, kind, who);
  latest.show();
}

/**
 * Tell the form what the box has now.
 * @param {Box.Party} party
 */
export function followParty(party) {
  if (latest?.party.table === party.table) latest.follow(party);
}

class SheetForm {
  #draft;
  #stored; // the draft as it was last put in the browser's storage
  #form = form([], {});
  #fallbacks;
  /** @type {Values} The box's values, for the fields that someone else has changed too. */
  #clashes = {};
  /** @type {Values} */
  #invented = {};
  #checking = 0;
  #hasTried = false;
  #isSaving = false;

  /** @param {Box.Party} party @param {FormKind} kind @param {number} [who] */
  constructor(party, kind, who) {
    this.party = party;
    this.#stored = drafts.draftFor(party, kind, who);
    this.#draft = drafts.opening(party, kind, who, this.#stored);
    this.#fallbacks = this.#subject?.fallbacks;
  }

  get #subject() {
    return drafts.subjectOf(this.party, this.#draft);
  }

  get #description() {
    return drafts.formOf(this.party, this.#draft.kind);
  }

  get #isOpen() {
    return latest === this && dialog("#sheet").open;
  }

  show() {
    one("#invent").onclick = () => this.#surprise().catch((error) => tell(failure(error).message));
    one("#retire").onclick = () => this.#askToRetire();
    one("#discard").onclick = () => this.#discard();
    one("#fields").oninput = () => this.#edited();
    one("#fields").onkeydown = toNextField;
    one("#sheet form").onsubmit = (event) => {
      event.preventDefault();
      this.#submit((answers) => this.#save(answers));
    };
    tell("");
    open("#sheet");
    this.#fill(this.#draft);
    one("#fields").scrollTop = 0;
    one(this.#subject ? "#sheet [data-close]" : "#fields input").focus();
  }

  /** @param {Box.Party} party */
  follow(party) {
    const hasNewRules = !same(party.house?.values, this.party.house?.values);
    this.party = party;
    if (!this.#isOpen || this.#isSaving) return;
    this.#keep(drafts.settled(party, this.#draft));
    if (hasNewRules) this.#checkSoon();
  }

  #edited() {
    this.#keep({ ...this.#draft, values: this.#form.read() });
    this.#checkSoon();
  }

  /** @param {Draft} draft */
  #fill(draft) {
    const { fields, defaults, blank } = this.#description;
    this.#form = form(fields, draft.values, { ...defaults, ...(this.#subject ? {} : blank) });
    one("#fields").replaceChildren(...this.#form.nodes);
    this.#showFallbacks();
    this.#showClashes();
    this.#keep(draft);
    this.#checkSoon();
  }

  /** @param {Draft} draft */
  #keep(draft) {
    // Only a change is stored, so a draft that another tab has finished does not come back.
    if (JSON.stringify(draft) !== JSON.stringify(this.#stored)) {
      drafts.replaceDraft(this.party.table, this.#stored, draft);
    }
    this.#draft = this.#stored = draft;
    if (this.#isOpen) this.#showFrame();
  }

  #showFrame() {
    const { kind } = this.#draft;
    const { called, invents } = this.#description;
    const subject = this.#subject;
    const title = kind === drafts.HOUSE ? "House rules" : (subject?.values.name ?? `New ${called}`);
    one("#form-title").textContent = title;
    one("#meanwhile").textContent = meanwhile(this.#draft, subject, called);
    one("#invent").hidden = Boolean(subject) || !invents;
    one("#retire").hidden = !subject?.id || Boolean(subject.retired);
    one("#discard").hidden = !drafts.isUnsaved(this.#draft);
    for (const button of all("#save, #retire, #discard")) button.toggleAttribute("disabled", this.#isSaving);
    const state = { table: this.party.table, kind, who: subject?.id };
    if (JSON.stringify(state) !== JSON.stringify(history.state?.dialog)) open("#sheet", state);
  }

  #showFallbacks() {
    for (const [key, number] of Object.entries(this.#fallbacks ?? {})) {
      if (number !== null) this.#form.parts.get(key)?.showDefault(number);
    }
  }

  /** The box judges each edit as it is typed, so a refusal comes and goes with its cause. */
  #checkSoon() {
    clearTimeout(this.#checking);
    const timer = setTimeout(async () => {
      const request = drafts.requestFor(this.party, this.#draft);
      /** @type {Partial<Box.Refusal> | undefined} */
      const verdict = await checkEdit(request).catch((error) => failure(error).refusal);
      if (!this.#isOpen || timer !== this.#checking || !verdict) return;
      this.#fallbacks = verdict.fallbacks;
      this.#showFallbacks();
      if (!verdict.question) this.#refuse(verdict.now ? {} : verdict);
    }, CHECK_MS);
    this.#checking = timer;
  }

  #stopChecking() {
    clearTimeout(this.#checking);
    this.#checking = 0;
  }

  /**
   * Until Save is tried, a field that has not been touched is not called wrong.
   * @param {Partial<Box.Refusal>} refusal
   */
  #refuse({ error = "", mistakes = [] }) {
    const { values, base } = this.#draft;
    const told = mistakes.filter(({ path: [key] }) => this.#hasTried || !same(values[key], base[key]));
    const unplaced = markMistakes(this.#form, told);
    if (!this.#hasTried) tell("");
    else if (told.length && !unplaced.length) tell("Not saved. See the marked fields.");
    else if (error) tell(error);
    else tell(first(".clash") ? CHOOSE : "");
  }

  #showClashes() {
    markClashes(this.#form, this.#draft.base, this.#clashes, (key, isMine) => this.#settle(key, isMine));
  }

  /**
   * Only this moves a field's base, so nothing is overwritten without a choice.
   * @param {string} key @param {boolean} isMine
   */
  #settle(key, isMine) {
    const theirs = tagged(this.#clashes[key]);
    const { base, values, overrides } = this.#draft;
    delete this.#clashes[key];
    this.#fill({
      ...this.#draft,
      base: { ...base, [key]: theirs },
      values: isMine ? values : { ...values, [key]: theirs },
      overrides: overrides || (isMine && Array.isArray(theirs)),
    });
    this.#refuse({});
    if (!showFirstRefusal()) one("#save").focus();
  }

  /**
   * `action` is given the answers so far, and gives the box's reply.
   * @param {Action} action @param {Answers} answers
   */
  async #submit(action, answers = {}) {
    if (this.#isSaving) return;
    this.#hasTried = true;
    if (first(".clash")) return showFirstRefusal();
    this.#stopChecking();
    this.#setSaving(true);
    try {
      report(await action(answers));
      // Whatever was typed while the box thought about it is still to be saved.
      if (this.#isOpen && !drafts.isUnsaved(this.#draft)) dialog("#sheet").close();
    } catch (error) {
      const question = failure(error).refusal?.question;
      if (!this.#isOpen) complain(error);
      else if (question) this.#askQuestion(question, action, answers);
      else this.#fail(failure(error));
    } finally {
      this.#setSaving(false);
    }
  }

  /** @param {boolean} isSaving */
  #setSaving(isSaving) {
    this.#isSaving = isSaving;
    if (this.#isOpen) this.#showFrame();
  }

  /** @param {Answers} answers */
  async #save(answers) {
    const hasTyped = drafts.isUnsaved(this.#draft);
    if (this.#draft.sent.length) await this.#catchUp();
    this.#keep(drafts.sending(this.party, this.#draft));
    const values = this.#draft.sent.at(-1) ?? {};
    try {
      const reply = await post("party", { ...drafts.requestFor(this.party, this.#draft), answers });
      this.#keep(drafts.saved(this.#draft, values));
      return hasTyped && reply.done === "Nothing changed" ? { done: "The box already has that" } : reply;
    } catch (error) {
      if (failure(error).refusal) this.#keep(drafts.refused(this.#draft));
      throw error;
    }
  }

  /** Find out what became of a save that was not answered. */
  async #catchUp() {
    this.party = await get("party", { table: this.party.table });
    this.#keep(drafts.settled(this.party, this.#draft));
  }

  /** @param {Failure} failure */
  #fail({ message, refusal }) {
    if (refusal?.now) {
      this.#clashes = refusal.now;
      this.#showClashes();
      this.#refuse({});
    } else this.#refuse(refusal ?? { error: `${message}. It is safe to save again.` });
    showFirstRefusal();
  }

  /** @param {Box.Question} question @param {Action} action @param {Answers} answers */
  #askQuestion({ key, text, options }, action, answers) {
    /** @param {[string, string]} option */
    const choice = ([answer, words]) => button(words, () => this.#submit(action, { ...answers, [key]: answer }));
    tell(text, options.map(choice));
  }

  #askToRetire() {
    const retire = () => this.#submit((answers) => this.#retire(answers));
    if (!drafts.isUnsaved(this.#draft)) return retire();
    const drop = () => {
      this.#clashes = {};
      this.#fill(drafts.opening(this.party, this.#draft.kind, this.#subject?.id));
      retire();
    };
    this.#stopChecking();
    tell("What you typed is not saved.", [button("Keep it, and retire", retire), button("Drop it, and retire", drop)]);
  }

  /** @param {Answers} answers */
  async #retire(answers) {
    const saving = drafts.isUnsaved(this.#draft) ? await this.#save(answers) : null;
    const request = { type: "retire", table: this.party.table, who: this.#draft.who, retired: true };
    const reply = await post("party", request);
    return saving ? { ...reply, done: `${saving.done}. ${reply.done}` } : reply;
  }

  #discard() {
    const { table } = this.party;
    drafts.replaceDraft(table, this.#stored, null);
    dialog("#sheet").close();
    offer("Draft discarded", "Bring it back", () => {
      drafts.replaceDraft(table, null, this.#draft);
      openForm(this.party, this.#draft.kind, this.#subject?.id);
    });
  }

  async #surprise() {
    const rolled = { ...this.#description.blank, ...(await get("invent", { table: this.party.table })) };
    if (!this.#isOpen) return;
    const { values, base } = this.#draft;
    /** @param {string} key */
    const isFree = (key) => [null, base[key], this.#invented[key]].some((value) => same(values[key], value));
    this.#invented = only(rolled, (key) => key in values && isFree(key));
    this.#fill({ ...this.#draft, values: { ...values, ...this.#invented } });
  }
}

/** @param {Draft} draft @param {Subject | null} [subject] @param {string} [called] */
function meanwhile({ who, base }, subject, called) {
  if (subject?.retired) return `${subject.values.name} has been retired. Save still changes the sheet.`;
  if (!who || subject) return "";
  return `${base.name ?? "This sheet"} is no longer at the table. Save adds this as a new ${called}.`;
}

/** @param {string} words @param {Node[]} buttons */
function tell(words, buttons = []) {
  one("#refusal").textContent = words;
  one("#answers").replaceChildren(...buttons);
  if (buttons.length) one("#answers").focus();
}

/**
 * Enter would otherwise save a sheet that has only its name.
 * @param {KeyboardEvent} event
 */
function toNextField(event) {
  const boxes = all("#fields :is(input, select, textarea), #save");
  const place = boxes.findIndex((box) => box === event.target && box.matches("input, select"));
  if (event.key !== "Enter" || event.isComposing || place < 0) return;
  event.preventDefault();
  boxes[place + 1].focus();
}
