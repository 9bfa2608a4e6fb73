// The audience's view. It knows no game: the box sends every roll in words.

/** @import { Link } from "./link.js" */
import { drawSheets } from "./cast.js";
import { all, el, joined, one, redraw } from "./dom.js";
import { pastRoll } from "./rolls.js";
import { wireSound } from "./sound.js";
import { followStage } from "./stage.js";

const MOST_SHEETS = 20;
const ROOMY_SHEETS = 6;

/** @param {Link} link */
export function showAudience(link) {
  /** @type {ReturnType<typeof announce> | undefined} */
  let heard;
  link.on("view", (view) => {
    one("#table-name").textContent = view.table;
    drawSheets(view, MOST_SHEETS);
    redraw(one("#rolls"), view.rolls, () => view.rolls.map((roll) => pastRoll(roll)));
    redraw(one("#tally"), view.tally, () => (view.tally ? tally(view.tally) : []));
    one(".show").classList.toggle("crowded", view.sheets.length > ROOMY_SHEETS);
    one(".show").classList.toggle("kiosk", Boolean(view.tally));
    one(".history").hidden = !view.rolls.length;
    for (const part of all("[data-kiosk]")) part.hidden = !view.tally;
    heard = announce(view, heard);
  });
  followStage(link);
  wireSound(link);
}

/** @param {Box.Roll} roll */
const spoken = (roll) => joined([`Roll ${roll.number}`, roll.title, roll.outcome, roll.effect], ". ");

/**
 * Tell a screen reader of each new roll, undone roll or death since `heard`.
 * @param {Box.View} view @param {{table: string, lines: string[]}} [heard]
 */
function announce({ table, rolls, moment }, heard) {
  const lines = rolls.map((roll) => (roll.undone ? `Roll ${roll.number} undone` : spoken(roll)));
  if (moment?.kind === "death") lines.unshift(moment.words);
  const news = lines.filter((line) => heard?.table === table && !heard.lines.includes(line));
  if (news.length) one("#announcer").textContent = joined(news.reverse(), ". ");
  return { table, lines };
}

/** @param {Box.Figures} figures */
function tally({ visitors, rolls, best_score: best, champion }) {
  /** @param {string} name @param {number} count */
  const figure = (name, count) => el("div", {}, el("dt", {}, name), el("dd", {}, count));
  const record = figure(joined(["Best", champion], ": "), best);
  return [figure("Visitors", visitors), figure("Rolls", rolls), record];
}
