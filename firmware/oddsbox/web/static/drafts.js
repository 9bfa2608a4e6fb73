// What has been typed into a form and not yet saved. The browser keeps a list of these for each table.

/** @import { Values } from "./values.js" */
import { recall, store } from "./stored.js";
import { mapValues, only, renamedRows, same, tagged, untagged } from "./values.js";

/**
 * @typedef {Box.Kind | typeof HOUSE} FormKind
 * @typedef {Pick<Box.House, "fields" | "defaults"> & Partial<Box.SheetForm>} Description
 * @typedef {{values: Values} & Partial<Box.PartySheet>} Subject
 *
 * @typedef {object} Draft
 * @property {FormKind} kind
 * @property {Values} values what is in the form
 * @property {Values} base what the box had
 * @property {Values[]} sent the values of each save that has not been answered
 * @property {number} [who] the sheet that it is about
 * @property {string} [uid] what a new sheet was sent with
 * @property {boolean} [overrides] it replaces a list that someone else has changed
 */

export const HOUSE = "house";

/** @param {number} byte */
const hex = (byte) => byte.toString(16).padStart(2, "0");
const newUid = () => [...crypto.getRandomValues(new Uint8Array(4))].map(hex).join("");
/** @param {string} table @returns {Draft[]} */
const stored = (table) => JSON.parse(recall(`drafts/${table}`) ?? "[]");
/** @param {Draft} draft */
const changes = ({ values, base }) => only(values, (key) => !same(values[key], base[key]));

/** @param {Draft} draft */
export const isUnsaved = (draft) => Object.keys(changes(draft)).length > 0 || draft.sent.length > 0;

/** @param {Box.Party} party @param {FormKind} kind @returns {Description} */
export function formOf(party, kind) {
  const form = kind === HOUSE ? party.house : party.forms[kind];
  if (!form) throw new Error(`${party.game} has no ${kind}`);
  return form;
}

/**
 * The sheet or the house rules that it edits. A new sheet has none, nor has one that is gone.
 * @param {Box.Party} party @param {Pick<Draft, "kind" | "who" | "uid">} draft @returns {Subject | null | undefined}
 */
export function subjectOf(party, { kind, who, uid }) {
  if (kind === HOUSE) return party.house;
  return party.sheets.find((sheet) => uid && sheet.uid === uid) ?? party.sheets.find((sheet) => sheet.id === who);
}

/**
 * The latest for that sheet. With no `who`, for a new one of that kind, or for the house rules.
 * @param {Box.Party} party @param {FormKind} kind @param {number} [who]
 */
export function draftFor(party, kind, who) {
  /** @param {Draft} draft */
  const isFor = (draft) => subjectOf(party, draft)?.id === who && (who || draft.kind === kind);
  return stored(party.table).findLast(isFor);
}

/**
 * If another tab has changed `old` meanwhile, both are kept.
 * @param {string} table @param {Draft | null | undefined} old @param {Draft | null} fresh
 */
export function replaceDraft(table, old, fresh) {
  const others = stored(table).filter((draft) => JSON.stringify(draft) !== JSON.stringify(old));
  const drafts = fresh && isUnsaved(fresh) ? [...others, fresh] : others;
  store(`drafts/${table}`, drafts.length ? JSON.stringify(drafts) : null);
}

/** @param {Box.Party} party */
export function settleDrafts(party) {
  for (const draft of stored(party.table)) {
    if (draft.sent.length) replaceDraft(party.table, draft, settled(party, draft));
  }
}

/**
 * What a form opens with: the box's values, but for those that have been typed over.
 * @param {Box.Party} party @param {FormKind} kind @param {number} [who] @param {Draft} [draft] @returns {Draft}
 */
export function opening(party, kind, who, draft) {
  const { fields, blank = {} } = formOf(party, kind);
  const subject = subjectOf(party, draft ?? { kind, who });
  const held = subject?.values ?? blank;
  const now = Object.fromEntries(fields.map(({ key }) => [key, tagged(held[key])]));
  if (!draft) return { kind, who: subject?.id, base: now, values: now, sent: [] };
  if (!subject) return draft;
  /** @param {string} key */
  const isTyped = (key) => key in changes(draft) || draft.sent.some((values) => key in values);
  const base = { ...now, ...only(draft.base, isTyped) };
  return { ...draft, kind, base, values: { ...now, ...only(draft.values, isTyped) } };
}

/**
 * Take in those saves that have reached the box, though their replies were lost.
 * @param {Box.Party} party @param {Draft} draft @returns {Draft}
 */
export function settled(party, draft) {
  const subject = subjectOf(party, draft);
  if (!subject) return draft;
  /** @param {Values} values @param {string} key */
  const hasArrived = (values, key) => same(values[key], subject.values[key]);
  const arrived = draft.sent.map((values) => only(values, (key) => hasArrived(values, key)));
  const isNew = subject.id !== draft.who;
  const base = Object.assign({}, draft.base, isNew ? draft.sent[0] : {}, ...arrived);
  /** @param {Values} values */
  const isMissing = (values) => !isNew && Object.keys(values).some((key) => !hasArrived(values, key));
  return { ...draft, who: subject.id, base, sent: draft.sent.filter(isMissing) };
}

/**
 * As its save sets out. A new sheet gets its uid only now, so that no other tab has the same.
 * @param {Box.Party} party @param {Draft} draft @returns {Draft}
 */
export function sending(party, draft) {
  const subject = subjectOf(party, draft);
  if (subject) return { ...draft, who: subject.id, sent: [...draft.sent, changes(draft)] };
  return { ...draft, uid: draft.uid ?? newUid(), sent: [...draft.sent, draft.values] };
}

/**
 * Once the box has refused the latest save.
 * @param {Draft} draft
 */
export function refused(draft) {
  const sent = draft.sent.slice(0, -1);
  return { ...draft, sent, uid: sent.length || draft.who ? draft.uid : undefined };
}

/**
 * Once the box has saved these values.
 * @param {Draft} draft @param {Values} values
 */
export const saved = (draft, values) => ({ ...draft, base: { ...draft.base, ...values }, sent: [] });

/**
 * An edit has only what was changed, with what it was, so whatever happened meanwhile stands.
 * @param {Box.Party} party @param {Draft} draft
 */
export function requestFor(party, draft) {
  const { table } = party;
  const { kind, uid, base, overrides } = draft;
  const subject = subjectOf(party, draft);
  if (!subject) return { type: "add", table, kind, id: uid, values: mapValues(draft.values, untagged) };
  const values = changes(draft);
  const edit = { table, values: mapValues(values, untagged), base: mapValues(values, (_, key) => untagged(base[key])) };
  if (kind === HOUSE) return { type: "house", ...edit };
  const renamed = Object.keys(values).flatMap((key) => renamedRows(key, base[key], values[key]));
  // Nobody here knows what became of each row in someone else's list, so then the box asks.
  return { type: "edit", who: subject.id, ...edit, renamed: overrides ? undefined : renamed };
}
