import { el, labelled, styled } from "./dom.js";

const MOST_DRAWN_BOXES = 12;

/**
 * As on the panel: a plain track counts the boxes crossed, and a labelled one what is left, unless it fills.
 * @param {Box.Track} track
 */
export function track({ label, crossed, boxes, fills }) {
  const full = crossed >= boxes ? "full" : "";
  if (label && fills) return bar("wounds", label, crossed, boxes);
  if (label) return bar(full, label, boxes - crossed, boxes);
  if (boxes > MOST_DRAWN_BOXES) return bar("wounds", "", crossed, boxes);
  const cells = Array.from({ length: boxes }, (_, box) => el(box < crossed ? "i.crossed" : "i"));
  return labelled(el(`span.boxes.${full}`, {}, cells), `${crossed} of ${boxes} boxes crossed`);
}

/** @param {string} kind @param {string} label @param {number} count @param {number} of */
function bar(kind, label, count, of) {
  const gauge = styled(el("i"), { share: of ? Math.max(0, count) / of : 0 });
  return el(`span.bar.${kind}`, {}, el("small", {}, label), gauge, `${count}/${of}`);
}
