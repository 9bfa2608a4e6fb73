// A seat's one form: the words of its own sheet, or a newcomer's whole character.

/** @import { Values } from "./values.js" */
import { first, one } from "./dom.js";
import { form, markMistakes } from "./form.js";
import { failure, get, post } from "./requests.js";
import { complain, dialog, open, report } from "./tools.js";
import { mapValues, only, same, tagged, untagged } from "./values.js";

/** @type {{who?: number, typed: () => Values} | undefined} It outlasts a slip that closes the form. */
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
  const parts = form(fields, mapValues({ ...values, ...(draft?.who === who && draft?.typed()) }, tagged), defaults);
  const read = () => mapValues(parts.read(), untagged);
  const typed = () => only(read(), (key) => !same(read()[key], values[key]));
  draft = { who, typed };
  one("#fields").replaceChildren(...parts.nodes);
  one("#refusal").textContent = "";
  one("#words form").onsubmit = async (event) => {
    event.preventDefault();
    const save = one("#words-save", HTMLButtonElement);
    const command = who ? { type: "edit", who, values: typed() } : { type: "add", kind: "character", values: read() };
    save.disabled = true;
    try {
      const answer = await post("me", { command });
      draft = undefined;
      dialog("#words").close();
      if (answer.key) sit(answer.key);
      if (!answer.key || answer.saved === false) report(answer);
    } catch (error) {
      const mistakes = failure(error).refusal?.mistakes ?? [];
      const unplaced = markMistakes(parts, mistakes);
      one("#refusal").textContent = unplaced.length || !mistakes.length ? failure(error).message : "";
      first("#words [aria-invalid]")?.focus();
    }
    save.disabled = false;
  };
}
