// A strip for a stream: the roll, and those who are in it. It clears when nobody is rolling.

/** @import { Link } from "./link.js" */
import { drawSheets } from "./cast.js";
import { one } from "./dom.js";
import { followStage } from "./stage.js";

const LINGER_MS = 10_000;
const MOST_SHEETS = 3;

/** @param {Link} link */
export function showOverlay(link) {
  const strip = one(".show");
  let timer = 0;
  let staged = "";
  link.on("view", (view) => {
    const { stage, pool, result, moment, story, sheets, involved } = view;
    // With no badges, which beside a result are about the next roll.
    const shown = sheets
      .filter(({ id }) => involved.includes(id))
      .map((each) => ({ ...each, roller: false, opponent: false }));
    drawSheets({ sheets: shown, turn: null }, MOST_SHEETS);
    const before = staged;
    staged = JSON.stringify([stage, result.length ? result : pool, moment, story]);
    if (staged === before) return;
    clearTimeout(timer);
    strip.classList.remove("clear");
    // A visitor may take their time over a story, and the kiosk ends it if they have gone.
    if (!story) timer = setTimeout(() => strip.classList.add("clear"), LINGER_MS);
  });
  followStage(link);
}
