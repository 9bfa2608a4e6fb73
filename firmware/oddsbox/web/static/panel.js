// The panel's own pixels.

import { el, labelled, styled } from "./dom.js";

const WIDTH = 128;
const HEIGHT = 64;
const LIT = [214, 240, 255, 255];

export function mirrorPanel(link, holder) {
  const [glow, pixels] = ["glow", "pixels"].map((part) =>
    el(`canvas.${part}`, { width: WIDTH, height: HEIGHT }),
  );
  const caption = el("p");
  holder.append(el("div.glass", {}, glow, pixels, caption));

  link.on("panel", ({ frame = "", contrast, words, hidden }) => {
    const image = decoded(atob(frame));
    for (const canvas of [glow, pixels]) canvas.getContext("2d").putImageData(image, 0, 0);
    caption.textContent = hidden ? "Shown only on the box" : contrast === null ? "Asleep" : "";
    labelled(holder, caption.textContent || words);
    styled(holder, { light: Math.min(1, 0.3 + Math.sqrt((contrast ?? 0) / 255)) });
  });
}

/** Eight pages of 128 bytes. A byte is eight pixels of a column, low bit on top. */
function decoded(bytes) {
  const image = new ImageData(WIDTH, HEIGHT);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const lit = (bytes.charCodeAt((y >> 3) * WIDTH + x) >> (y & 7)) & 1;
      if (lit) image.data.set(LIT, (y * WIDTH + x) * 4);
    }
  }
  return image;
}
