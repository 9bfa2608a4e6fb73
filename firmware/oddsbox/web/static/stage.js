// The stage: the roll that is coming, in the air or just made, or the kiosk's page.

/** @import { Child } from "./dom.js" */
/** @import { Link } from "./link.js" */
import { die, handful, tumbling } from "./dice.js";
import { el, first, fit, joined, labelled, one, redraw, styled, svg } from "./dom.js";
import { backdrop, mood, skull } from "./moments.js";
import { tone } from "./rolls.js";

const MOST_ANSWERS = 3;
const LONG_HEADLINE = 20;
const LONG_TITLE = 30;

/** @param {Link} link Whatever shares the screen with the stage must already be listening to it. */
export function followStage(link) {
  const stage = one("#stage");
  const fitAll = () => [one("#sheets"), stage].forEach(fit);
  link.on("view", (view) => {
    const { result, moment, story: tale } = view;
    const staged = result.length ? result : (view.pool ?? [view.table, Boolean(view.tally)]);
    stage.className = joined([view.stage, result[0] && tone(result[0]), moment && mood(moment), tale && "told"], " ");
    redraw(stage, [view.stage, staged, moment, tale], () => [
      ...(tale ? story(view, tale) : staging(view)),
      moment && backdrop(moment),
    ]);
    fitAll();
  });
  // Dice that will never land must not go on tumbling.
  link.on("online", (online) => {
    if (!online && first("#stage.rolling")) redraw(stage, null, () => []);
  });
  addEventListener("resize", fitAll);
  document.fonts.ready.then(fitAll);
}

/** @param {Box.View} view @returns {Child[]} */
function staging({ stage, pool, airborne, result: rolls, moment, game, table, tally }) {
  if (stage === "result") return result(rolls, moment);
  if (moment) return withoutDice(moment, pool);
  if (!pool) return idle(game, table, Boolean(tally));
  const dice = pool.sides.length > 0 && (stage === "rolling" ? tumbling(airborne, pool.pool) : blanks(pool));
  return [heading(pool.pool, pool.title), dice, odds(pool)];
}

/** @param {Box.Moment} moment @param {Box.Pool | null} pool */
function withoutDice(moment, pool) {
  return [
    heading("", moment.words),
    handful([], "A skull", emblem(moment)),
    el("div.verdict", {}, el("p.effect", {}, pool?.note)),
  ];
}

/** @param {Box.Moment | null} moment */
const emblem = (moment) => (moment?.kind === "death" ? skull() : undefined);

/** @param {string} game @param {string} table @param {boolean} isKiosk */
function idle(game, table, isKiosk) {
  const evens = [2, 6, 4].map((value) => ({ sides: 6, value }));
  return [
    heading(game, isKiosk ? "Be a hero for a minute" : table),
    handful(evens, "Three dice"),
    el("div.verdict", {}, isKiosk && el("p.headline", {}, "Press any button")),
  ];
}

/** @param {Box.Roll[]} rolls @param {Box.Moment | null} moment */
function result([roll, ...answers], moment) {
  const { headline, remarks, effect, working = [] } = roll;
  const told = [...remarks, ...(answers.length ? working.slice(-1) : []), effect];
  const details = [`#${roll.number}`, roll.fixed && "fixed", roll.pool, roll.chance?.words];
  return [
    heading(joined(details), roll.title),
    handful(roll.faces, roll.faces.map(faceInWords).join(", "), emblem(moment)),
    el(
      "div.verdict",
      {},
      moment && moment.words !== headline && el("p.ribbon", {}, moment.words),
      el(`p.headline.${headline.length > LONG_HEADLINE ? "long" : ""}`, {}, headline),
      el("p.effect", {}, joined(told.filter((words) => words !== moment?.words && words !== headline))),
      answers.slice(-MOST_ANSWERS).map(answer),
    ),
  ];
}

/**
 * The kiosk's page: its words first, and under them the choice, or the dice.
 * @param {Box.View} view @param {Box.Tale} tale
 */
function story(view, { heading: above, text, options, score, faces, qr }) {
  const told = heading(joined([above, score !== null && `Score ${score}`]), text);
  if (view.stage !== "idle") {
    const [, ...dice] = staging(view);
    if (view.pool && view.stage !== "result")
      told.append(el("div.effect", {}, `${view.pool.title}: ${view.pool.pool}`));
    return [told, ...dice];
  }
  /** @param {Box.Option} option */
  const option = ({ label, chance, reasons }) =>
    el(
      "li",
      {},
      el("b", {}, label),
      chance && el("p.headline", {}, chance),
      reasons.map((why) => el("span", {}, why)),
    );
  return [
    told,
    options.length > 0 && el("ul.options", {}, options.map(option)),
    faces.length > 0 &&
      handful(
        faces.map((value) => ({ sides: 6, value })),
        `Worst to best: ${faces.join(", ")}`,
      ),
    qr.length > 0 && qrCode(qr),
  ];
}

/** @param {string[]} rows */
export function qrCode(rows) {
  const dark = rows.flatMap((row, y) => [...row].map((mark, x) => (mark === "#" ? "" : `M${x} ${y}h1v1h-1z`)));
  const frame = { class: "qr", viewBox: `-3 -3 ${rows.length + 6} ${rows.length + 6}` };
  return labelled(svg("svg", frame, svg("path", { d: dark.join("") })), "QR code");
}

/** @param {Box.Face} face */
function faceInWords({ value, kept, exploded, successes }) {
  const counted = successes > 0 ? "success" : "failure";
  return joined([`${value}`, exploded && "exploded", !kept && "dropped", successes && counted], " ");
}

/**
 * A roll that the first one called for: a parry, say, or armour.
 * @param {Box.Roll} roll
 */
function answer(roll) {
  const words = joined([`${roll.title}: ${roll.outcome}`, roll.effect]);
  return el("p.answer", {}, roll.faces.map(die), el("span", {}, words));
}

/** @param {string} above @param {string} title */
function heading(above, title) {
  const size = title.length > LONG_TITLE ? "long" : "";
  return el("header", {}, el("p", {}, above), el(`h2.${size}`, {}, title));
}

/** @param {Box.Pool} pool */
const blanks = (pool) =>
  handful(
    pool.sides.map((sides) => ({ sides })),
    pool.pool,
  );

/** @param {Box.Pool} pool */
function odds({ chance, note }) {
  const more = note && el("p.effect", {}, note);
  if (!chance) return el("div.verdict", {}, more);
  return el(
    "div.verdict",
    {},
    el("p.headline", {}, chance.words, el("small", {}, " to succeed")),
    styled(el("div.odds"), { share: chance.share }),
    more,
  );
}
