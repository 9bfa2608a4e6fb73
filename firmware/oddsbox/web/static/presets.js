// A suggested name fills in the other parts of its row, in plain sight, but never over what was typed.

/** @param {HTMLInputElement} box */
const property = (box) => (box.type === "checkbox" ? "checked" : "value");
/** @param {string} text */
const words = (text) => ` ${text.split(/[^\p{L}\p{N}]+/u).join(" ")} `;

/** @param {HTMLElement} row @param {Box.Group["presets"]} presets */
export function offerPresets(row, presets) {
  const [name, ...others] = row.querySelectorAll("input");
  const offered = new Map();
  let suggested = ""; // the name that they came with, until its box is left

  /** @param {Record<string, unknown>} preset */
  function offer(preset) {
    for (const box of others) {
      const now = box[property(box)];
      if (now && now !== offered.get(box)) continue;
      Object.assign(box, { [property(box)]: preset[box.name] ?? "" });
      offered.set(box, box[property(box)]);
    }
  }

  /** A "pistol (silenced)" is still a pistol, but "bow" was only on the way to "bowie knife". */
  function typed() {
    const text = name.value.trim().toLowerCase();
    if (Object.hasOwn(presets, text)) {
      suggested = text;
      offer(presets[text]);
    } else if (suggested && !words(text).includes(words(suggested))) {
      suggested = "";
      offer({});
    }
  }

  name?.addEventListener("input", typed);
  name?.addEventListener("blur", () => (suggested = ""));
}
