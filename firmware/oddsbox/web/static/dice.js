// Dice of any number of sides.

import { el, labelled, styled, svg } from "./dom.js";

/**
 * @typedef {[outline: string, edges: string, numberMiddle: number, numberSize: number]} Solid
 * @typedef {Partial<Box.Face> & {sides: number}} Die With no value, it is yet to be thrown.
 */

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SQUARE = "M24 4h52q20 0 20 20v52q0 20-20 20H24Q4 96 4 76V24Q4 4 24 4z";
const HEXAGON = "M50 2 92 26v48L50 98 8 74V26z";
const ROUND = "M50 3a47 47 0 1 0 .01 0z";
/** @type {Record<number, Solid>} */
const SOLIDS = {
  2: [ROUND, "M50 12a38 38 0 1 0 .01 0z", 50, 46],
  3: [SQUARE, "", 50, 56],
  4: ["M50 6 98 90H2z", "", 63, 36],
  6: [SQUARE, "", 50, 46],
  8: [HEXAGON, "M50 2 92 74H8z", 52, 36],
  10: ["M50 2 96 42v20L50 98 4 62V42z", "M50 2 79 62 50 79 21 62zM4 62h17m58 0h17M50 79v19", 51, 38],
  12: [
    "M50 2 78 11 96 35v30L78 89 50 98 22 89 4 65V35L22 11z",
    "M50 16 83 40 70 78H30L17 40zv-14M83 40l13-5M70 78l8 11M30 78l-8 11M17 40 4 35",
    51,
    36,
  ],
  20: [HEXAGON, "M50 19 80 70H20zV2M8 26l42-7 42 7-12 44 12 4M80 70 50 98 20 70 8 74m12-4L8 26", 55, 26],
};
/** @type {Solid} */
const OTHER = [ROUND, "", 50, 38];
const FATE_SIGNS = "-0+";
const FLICKER_MS = 80;

/** @param {Die} die */
export function die({ sides, value, kept = true, label, exploded, successes = 0 }) {
  const [outline, edges] = SOLIDS[sides] ?? OTHER;
  const thrown = kept ? "kept" : "dropped";
  const state = value === undefined ? "blank" : thrown;
  return svg(
    "svg",
    { class: `die ${state} ${successes > 0 ? "hit" : ""}`, viewBox: "0 0 100 100", "data-sides": sides },
    svg("path", { class: "body", d: outline }),
    svg("path", { class: "edges", d: edges }),
    svg("g", { class: "face" }, marks(sides, value, label)),
    !kept && svg("path", { class: "strike", d: "M8 8 92 92" }),
    exploded && badge("exploded", 86, "M0-8v9M0 7v1"),
    successes > 0 && badge("won", 14, "M-7 1l5 5 9-12"),
    successes < 0 && badge("lost", 14, "M-6-6 6 6M6-6-6 6"),
  );
}

/**
 * A sign at a die's corner, so that no meaning rests on colour.
 * @param {string} kind @param {number} x @param {string} d
 */
function badge(kind, x, d) {
  const place = { class: `sign ${kind}`, transform: `translate(${x} 12)` };
  return svg("g", place, svg("circle", { r: 15 }), svg("path", { d }));
}

/** @param {number} sides @param {number} [value] @param {string} [written] */
function marks(sides, value, written) {
  if (sides === 6 && value) {
    return PIPS[value - 1].map((spot) =>
      svg("circle", { cx: 28 + (spot % 3) * 22, cy: 28 + Math.floor(spot / 3) * 22, r: 8.2 }),
    );
  }
  const [, , y, size] = SOLIDS[sides] ?? OTHER;
  const usual = sides === 2 && value ? "HT"[value - 1] : value;
  const label = value === undefined ? "?" : written || usual;
  return [svg("text", { x: 50, y: y + size * 0.35, "font-size": size }, label)];
}

/**
 * As many rows as keep the dice large.
 * @param {number} count
 */
function rowsFor(count) {
  if (count <= 6) return 1;
  if (count <= 14) return 2;
  return Math.max(3, Math.round(Math.sqrt(count / 4)));
}

/** @param {Die[]} faces @param {string} words @param {Element} [emblem] It takes the place before the first die. */
export function handful(faces, words, emblem) {
  const count = faces.length + (emblem ? 1 : 0);
  const rows = rowsFor(count);
  const dice = faces.map((face, place) => styled(die(face), { place }));
  const across = Math.ceil(count / rows) || 1;
  return labelled(styled(el("div.dice", {}, emblem, dice), { across, rows }), words);
}

/**
 * They show faces that mean nothing, for as long as they are on the page.
 * @param {Box.Airborne[]} airborne @param {string} words
 */
export function tumbling(airborne, words) {
  const dice = handful(airborne, words);
  const faces = dice.querySelectorAll(".face");
  const timer = setInterval(() => {
    if (!dice.isConnected || matchMedia("(prefers-reduced-motion)").matches) clearInterval(timer);
    else for (const [place, face] of faces.entries()) face.replaceChildren(...decoy(airborne[place]));
  }, FLICKER_MS);
  return dice;
}

/** @param {Box.Airborne} die */
function decoy({ sides, lowest, labelled }) {
  const value = lowest + Math.floor(Math.random() * sides);
  const label = lowest < 0 ? FATE_SIGNS[value + 1] : String(value);
  return marks(sides, value, labelled ? label : "");
}
