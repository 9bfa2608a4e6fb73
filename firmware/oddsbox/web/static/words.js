// A seat's one form: the words of its own sheet, or a newcomer's whole character.

/** @import { Values } from "./values.js" */
import { CHOOSE, markClashes, showFirstRefusal } from "./clashes.js";
import { first, one } from "./dom.js";
import { form, markRefusal } from "./form.js";
import { failure, get, post } from "./requests.js";
import { complain, dialog, open, report } from "./tools.js";
import { mapValues, only, same, tagged, untagged } from "./values.js";

/** @type {{who?: number, base: Values, typed: () => Values} | undefined} It outlasts a slip that closes the form. */
let draft;

/** @param {Box.Seated | Box.Unseated} seat @param {(key: string) => void} sit */
export function openWords(seat, sit) {
  const who = seat.state === "seated" ? seat.sheet.id : undefined;
  one("#words-title").textContent = who ? "Your words" : "New character";
  one("#words-save").textContent = who ? "Save" : "Ask the referee";
  one("#surprise").hidden = Boolean(who);
  one("#surprise").onclick = () => fill(who, sit, { invent: "" }).catch(complain);
  fill(who, sit).then(() => open("#words"), complain);
}

/** @param {number | undefined} who @param {(key: string) => void} sit @param {Record<string, string>} [query] */
async function fill(who, sit, query) {
  const { fields, values, defaults } = await get("me/form", query);
  const kept = draft?.who === who ? draft : undefined;
  const early = kept?.typed() ?? {};
  const base = { ...values, ...mapValues(early, (_, key) => kept?.base[key]) };
  /** @type {Values} The box's values, for the fields that someone else has changed too. */
  let clashes = {};
  let parts = form([], {});
  const read = () => mapValues(parts.read(), untagged);
  const typed = () => only(read(), (key) => !same(read()[key], base[key]));

  /** @param {Values} shown */
  function draw(shown) {
    parts = form(fields, mapValues(shown, tagged), defaults);
    one("#fields").replaceChildren(...parts.nodes);
    markClashes(parts, base, clashes, settle);
    one("#refusal").textContent = first(".clash") ? CHOOSE : "";
  }

  /** @param {string} key @param {boolean} isMine */
  function settle(key, isMine) {
    base[key] = clashes[key];
    delete clashes[key];
    draw(isMine ? read() : { ...read(), [key]: base[key] });
    if (!showFirstRefusal()) one("#words-save").focus();
  }

  draw({ ...values, ...early });
  draft = { who, base, typed };
  one("#words form").onsubmit = async (event) => {
    event.preventDefault();
    const save = one("#words-save", HTMLButtonElement);
    const command = who ? { type: "edit", who, values: typed() } : { type: "add", kind: "character", values: read() };
    save.disabled = true;
    try {
      const answer = await post("me", { command, base });
      draft = undefined;
      dialog("#words").close();
      if (answer.key) sit(answer.key);
      if (!answer.key || answer.saved === false) report(answer);
    } catch (error) {
      clashes = failure(error).refusal?.now ?? {};
      markClashes(parts, base, clashes, settle);
      const words = markRefusal(parts, error);
      one("#refusal").textContent = first(".clash") ? CHOOSE : words;
      showFirstRefusal();
    }
    save.disabled = false;
  };
}
