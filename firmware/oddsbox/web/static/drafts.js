// What has been typed into a form and not yet saved. The browser keeps a list of these for each table.
//
// A draft has the `kind` of its form; the `values` in it, and their `base`, which is what the box had;
// `who` it is about, or the `uid` that a new sheet was sent with; and `sent`, the values of each save
// that has not been answered. With `overrides`, it replaces a list that someone else has changed.

import { recall, store } from "./stored.js";
import { mapValues, only, renamedRows, same, tagged, untagged } from "./values.js";

export const HOUSE = "house";

const hex = (byte) => byte.toString(16).padStart(2, "0");
const newUid = () => [...crypto.getRandomValues(new Uint8Array(4))].map(hex).join("");
const stored = (table) => JSON.parse(recall(`drafts/${table}`) ?? "[]");
const changes = ({ values, base }) => only(values, (key) => !same(values[key], base[key]));

export const isUnsaved = (draft) => Object.keys(changes(draft)).length > 0 || draft.sent.length > 0;
export const formOf = (party, kind) => (kind === HOUSE ? party.house : party.forms[kind]);

/** The sheet or the house rules that it edits. A new sheet has none, nor has one that is gone. */
export function subjectOf(party, { kind, who, uid }) {
  if (kind === HOUSE) return party.house;
  return party.sheets.find((sheet) => uid && sheet.uid === uid) ?? party.sheets.find((sheet) => sheet.id === who);
}

/** The latest for that sheet. With no `who`, for a new one of that kind, or for the house rules. */
export function draftFor(party, kind, who) {
  const isFor = (draft) => subjectOf(party, draft)?.id === who && (who || draft.kind === kind);
  return stored(party.table).findLast(isFor);
}

/** If another tab has changed `old` meanwhile, both are kept. */
export function replaceDraft(table, old, fresh) {
  const others = stored(table).filter((draft) => JSON.stringify(draft) !== JSON.stringify(old));
  const drafts = fresh && isUnsaved(fresh) ? [...others, fresh] : others;
  store(`drafts/${table}`, drafts.length ? JSON.stringify(drafts) : null);
}

export function settleDrafts(party) {
  for (const draft of stored(party.table)) {
    if (draft.sent.length) replaceDraft(party.table, draft, settled(party, draft));
  }
}

/** What a form opens with: the box's values, but for those that have been typed over. */
export function opening(party, kind, who, draft) {
  const { fields, blank } = formOf(party, kind);
  const subject = subjectOf(party, draft ?? { kind, who });
  const held = subject?.values ?? blank;
  const now = Object.fromEntries(fields.map(({ key }) => [key, tagged(held[key])]));
  if (!draft) return { kind, who: subject?.id, base: now, values: now, sent: [] };
  if (!subject) return draft;
  const isTyped = (key) => key in changes(draft) || draft.sent.some((values) => key in values);
  const base = { ...now, ...only(draft.base, isTyped) };
  return { ...draft, kind, base, values: { ...now, ...only(draft.values, isTyped) } };
}

/** Take in those saves that have reached the box, though their replies were lost. */
export function settled(party, draft) {
  const subject = subjectOf(party, draft);
  if (!subject) return draft;
  const hasArrived = (values, key) => same(values[key], subject.values[key]);
  const arrived = draft.sent.map((values) => only(values, (key) => hasArrived(values, key)));
  const isNew = subject.id !== draft.who;
  const base = Object.assign({}, draft.base, isNew ? draft.sent[0] : {}, ...arrived);
  const isMissing = (values) => !isNew && Object.keys(values).some((key) => !hasArrived(values, key));
  return { ...draft, who: subject.id, base, sent: draft.sent.filter(isMissing) };
}

/** As its save sets out. A new sheet gets its uid only now, so that no other tab has the same. */
export function sending(party, draft) {
  const subject = subjectOf(party, draft);
  if (subject) return { ...draft, who: subject.id, sent: [...draft.sent, changes(draft)] };
  return { ...draft, uid: draft.uid ?? newUid(), sent: [...draft.sent, draft.values] };
}

/** Once the box has refused the latest save. */
export function refused(draft) {
  const sent = draft.sent.slice(0, -1);
  return { ...draft, sent, uid: sent.length || draft.who ? draft.uid : undefined };
}

/** Once the box has saved these values. */
export const saved = (draft, values) => ({ ...draft, base: { ...draft.base, ...values }, sent: [] });

/** An edit has only what was changed, with what it was, so whatever happened meanwhile stands. */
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
