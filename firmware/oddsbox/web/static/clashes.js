// A field that someone else has changed too, and the choice of which value to keep.

/** @import { form } from "./form.js" */
/** @import { Values } from "./values.js" */
import { all, button, el, first } from "./dom.js";
import { shown } from "./values.js";

export const CHOOSE = "Not saved. Choose what to keep in each marked field.";

/**
 * `now` has the box's value for each field that clashes.
 * @param {ReturnType<typeof form>} form @param {Values} base @param {Values} now
 * @param {(key: string, isMine: boolean) => void} settle
 */
export function markClashes({ parts }, base, now, settle) {
  for (const clash of all(".clash")) clash.remove();
  for (const [key, { node }] of parts) {
    node.classList.toggle("clashing", key in now);
    if (!(key in now)) continue;
    const change = `This was ${shown(base[key])} when you began, and is now ${shown(now[key])}.`;
    const choices = [button("Keep mine", () => settle(key, true)), button("Keep the box's", () => settle(key, false))];
    node.append(el("div.clash", { tabIndex: -1 }, el("p", {}, change), el("div.actions", {}, choices)));
  }
}

/** A clash takes the focus itself, so that a second Enter chooses nothing. */
export function showFirstRefusal() {
  const place = first(".clash") ?? first("#fields [aria-invalid]") ?? first("#fields .wrong :is(input, button)");
  place?.focus({ preventScroll: true });
  place?.scrollIntoView({ block: "center" });
  return Boolean(place);
}
