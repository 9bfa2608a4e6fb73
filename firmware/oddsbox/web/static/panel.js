// The panel's own pixels.

/** @import { Link } from "./link.js" */
import { el, labelled, styled } from "./dom.js";

const WIDTH = 128;
const HEIGHT = 64;
/** @type {Record<string, number[]>} */
const LIGHT = { glow: [40, 140, 255, 255], pixels: [214, 240, 255, 255] };

/** @param {Link} link @param {HTMLElement} holder */
export function mirrorPanel(link, holder) {
  const layers = Object.keys(LIGHT).map((part) => el(`canvas.${part}`, { width: WIDTH, height: HEIGHT }));
  const caption = el("p");
  holder.append(el("div.glass", {}, layers, caption));

  link.on("panel", (panel) => {
    const { frame, contrast, words } = "hidden" in panel ? { frame: "", contrast: 0, words: "" } : panel;
    for (const layer of layers) {
      layer.getContext("2d")?.putImageData(decoded(atob(frame), LIGHT[layer.className]), 0, 0);
    }
    if ("hidden" in panel) caption.textContent = "Shown only on the box";
    else caption.textContent = contrast === null ? "Asleep" : "";
    labelled(holder, caption.textContent || words);
    styled(holder, { light: Math.min(1, 0.3 + Math.sqrt((contrast ?? 0) / 255)) });
  });
}

/**
 * Eight pages of 128 bytes. A byte is eight pixels of a column, low bit on top.
 * @param {string} bytes @param {number[]} colour
 */
function decoded(bytes, colour) {
  const image = new ImageData(WIDTH, HEIGHT);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const lit = (bytes.charCodeAt((y >> 3) * WIDTH + x) >> (y & 7)) & 1;
      if (lit) image.data.set(colour, (y * WIDTH + x) * 4);
    }
  }
  return image;
}
