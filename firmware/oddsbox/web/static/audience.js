// The audience's view. It knows no game: the box sends every roll in words.

import { handful, tumbling } from "./dice.js";
import { all, el, one, redraw, styled } from "./dom.js";
import { track } from "./tracks.js";

const MOST_SHEETS = 20;
const LONG_HEADLINE = 20;

const verdict = (roll) => (roll.success === null ? "neutral" : roll.success ? "won" : "lost");
const sentence = (roll) => [`Roll ${roll.number}`, roll.title, roll.outcome, roll.effect];

export function showAudience(link) {
  let announced;
  link.on("view", (view) => {
    const [last] = view.rolls;
    const stage = one("#stage");
    one("#table-name").textContent = view.table;
    stage.className = `${view.stage} ${view.stage === "result" ? verdict(last) : ""}`;
    redraw(stage, [view.stage, view.stage === "result" ? last : view.pool], () => STAGES[view.stage](view));
    redraw(one("#sheets"), view.sheets, () => sheets(view.sheets));
    redraw(one("#rolls"), view.rolls, () => view.rolls.map(pastRoll));
    redraw(one("#tally"), view.tally, () => (view.tally ? tally(view.tally) : []));
    one("#sheets").classList.toggle("crowded", view.sheets.length > 6);
    one(".tracks").hidden = !view.sheets.length;
    one(".history").hidden = !view.rolls.length;
    for (const part of all("[data-kiosk]")) part.hidden = !view.tally;

    const news = last ? [...sentence(last), last.undone && "Undone"].filter(Boolean).join(". ") : "";
    if (announced !== undefined && news !== announced) one("#announcer").textContent = news;
    announced = news;
  });
}

const STAGES = {
  idle: (view) => [
    heading(view.game, view.tally ? "Be a hero for a minute" : view.table),
    handful([2, 6, 4].map((value) => ({ sides: 6, value })), "Three dice"),
    el("div.verdict", {}, el("p.headline", {}, view.tally ? "Press any button" : "Nobody to roll")),
  ],
  pool: ({ pool }) => [heading(pool.pool, pool.title), blanks(pool), odds(pool.chance)],
  rolling: ({ pool }) => [heading(pool.pool, pool.title), tumbling(blanks(pool)), odds(pool.chance)],
  result: ({ rolls: [roll] }) => {
    const [headline, ...rest] = roll.outcome.split(", ");
    const details = [`#${roll.number}`, roll.fixed && "fixed", roll.pool, roll.chance?.words];
    return [
      heading(details.filter(Boolean).join(" · "), roll.title),
      handful(roll.faces, roll.faces.map((face) => face.value).join(", ")),
      el(
        "div.verdict",
        {},
        el(`p.headline.${headline.length > LONG_HEADLINE ? "long" : ""}`, {}, headline),
        el("p.effect", {}, [...rest, roll.effect].filter(Boolean).join(" · ")),
      ),
    ];
  },
};

const heading = (above, title) => el("header", {}, el("p", {}, above), el("h2", {}, title));
const blanks = (pool) => handful(pool.sides.map((sides) => ({ sides })), pool.pool);

function odds(chance) {
  if (!chance) return el("div.verdict");
  return el(
    "div.verdict",
    {},
    el("p.headline", {}, chance.words, el("small", {}, " to succeed")),
    styled(el("div.odds"), { share: chance.share }),
  );
}

function sheets(every) {
  // In a crowd the dead give way first, and whoever rolls never does.
  const rank = (sheet) => (sheet.rolling ? 0 : sheet.dead ? 2 : 1);
  const shown = new Set([...every].sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SHEETS));
  const more = every.length - shown.size;
  const rows = every.filter((sheet) => shown.has(sheet)).map((sheet) =>
    el(
      `li.${sheet.kind}.${sheet.dead ? "dead" : ""}.${sheet.rolling ? "roller" : ""}`,
      {},
      el("b", {}, sheet.name),
      sheet.dead ? el("span.tag", {}, "dead") : el("span.state", {}, sheet.tracks.map(track)),
    ),
  );
  return [...rows, more && el("li.more", {}, `and ${more} more`)];
}

function pastRoll(roll) {
  return el(
    `li.${verdict(roll)}.${roll.undone ? "undone" : ""}`,
    {},
    el("span.score", {}, roll.score),
    el("span.story", {}, el("b", {}, roll.title), el("small", {}, [roll.outcome === roll.score ? roll.pool : roll.outcome, roll.effect].filter(Boolean).join(" · "))),
    el("span.tag", {}, roll.undone ? "undone" : `#${roll.number}`),
  );
}

function tally({ visitors, rolls, best_score: best, champion }) {
  const figures = [["Visitors", visitors], ["Rolls", rolls], [champion ? `Best: ${champion}` : "Best", best]];
  return figures.map(([name, count]) => el("div", {}, el("dt", {}, name), el("dd", {}, count)));
}
