// A past roll as one row of a list.

import { el, joined, labelled, svg } from "./dom.js";

/** @param {Box.Roll} roll */
export function tone({ success }) {
  if (success === null) return "neutral";
  return success ? "won" : "lost";
}

/**
 * For those who cannot tell the colours apart.
 * @param {Box.Roll} roll
 */
function mark({ success }) {
  if (success === null) return null;
  const shape = svg("path", { d: success ? "M1 5.5 4 8.5 9 1.5" : "M2 2l6 6M8 2 2 8" });
  return labelled(svg("svg", { viewBox: "0 0 10 10" }, shape), success ? "success" : "failure");
}

/** @param {Box.Roll} roll @param {Box.Roll[]} answers The rolls that it called for, if they share its row. */
export function pastRoll(roll, answers = []) {
  const about = joined([
    roll.outcome === roll.score ? roll.pool : roll.outcome,
    ...[roll, ...answers].map(({ effect }) => effect),
  ]);
  return el(
    `li.${tone(roll)}.${roll.undone ? "undone" : ""}`,
    {},
    el("span.score", {}, roll.score, mark(roll)),
    el("span.story", {}, el("b", {}, roll.title), el("small", {}, about)),
    el("span.tag", {}, roll.undone ? "undone" : `#${roll.number}`),
  );
}
