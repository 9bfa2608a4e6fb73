// The show for a result that the table should stop for. It all goes on behind the dice and the words.

import { el, styled, svg } from "./dom.js";

const SPARKS_A_DIE = 14;
const MOST_SPARKS = 56;
const CRACKS = [
  "M0 14l9 7 3-3 7 12 6 1 4 9M19 30l-3 9 4 6M9 21l-2 9",
  "M160 78l-11-6-2-9-9-2-5-12M138 61l-2 9-7 5M149 72l-1 10",
  "M146 0l-5 9 3 6-9 8-1 8M135 23l-8-3M141 9l-8-2",
  "M12 90l6-11-2-6 10-7 2-8M26 66l8 4M18 79l8 3",
];
const SKULL =
  "M50 4C24 4 9 21 9 43c0 13 6 22 16 28v13q0 10 10 10h3V82h6v12h12V82h6v12h3q10 0 10-10V71c10-6 16-15 16-28C91 21 76 4 50 4z" +
  "M33 37a11 11 0 1 0 .01 0zM67 37a11 11 0 1 0 .01 0zM50 57l-7 14h14z";

/** @param {Box.Moment} moment The classes that it gives the stage. */
export const mood = ({ kind, times }) => (times > 1 ? `${kind} multiple` : kind);

export const skull = () => svg("svg", { class: "skull", viewBox: "0 0 100 100" }, svg("path", { d: SKULL }));

/** @param {Box.Moment} moment */
export function backdrop({ kind, times }) {
  const bits = (/** @type {number} */ count) =>
    Array.from({ length: count }, () => styled(el("i"), { x: Math.random(), y: Math.random(), wait: Math.random() }));
  const frame = { viewBox: "0 0 160 90", preserveAspectRatio: "none" };
  const cracks = CRACKS.slice(0, times > 1 ? undefined : 2).map((d) => svg("path", { d, pathLength: 1 }));
  return el(
    "div.backdrop",
    {},
    kind === "disaster" && svg("svg", frame, cracks),
    (kind === "critical" || times > 1) && bits(Math.min(MOST_SPARKS, SPARKS_A_DIE * times)),
  );
}
