// Undo and Redo for one table. Each button names its step, and the box takes back no other.

import { el } from "./dom.js";
import { post } from "./requests.js";
import { complain, report } from "./tools.js";

/**
 * `name` is the table's, for a page that shows several.
 * @param {string} table @param {Box.Step[]} steps
 */
export function stepButtons(table, steps, name = "") {
  return steps.map(({ step, redo, label, text }) => {
    const words = `${redo ? "Redo" : "Undo"} ${label}`;
    const onclick = () => post("tables", { type: "undo", table, step, redo }).then(report, complain);
    const button = el("button.order", { onclick, title: text }, el("span", {}, words), el("small", {}, text));
    if (name) button.ariaLabel = `${words}: ${name}`;
    return button;
  });
}
