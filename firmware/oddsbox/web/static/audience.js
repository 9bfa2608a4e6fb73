// The audience's view. It knows no game: the box sends every roll in words.

/** @import { Child } from "./dom.js" */
/** @import { Link } from "./link.js" */
import { die, handful, tumbling } from "./dice.js";
import { all, el, first, joined, labelled, one, redraw, styled, svg } from "./dom.js";
import { track } from "./tracks.js";

const MOST_SHEETS = 20;
const ROOMY_SHEETS = 6;
const SHRINK = 0.94;
const SMALLEST = 0.4;
const MOST_ANSWERS = 3;
const LONG_HEADLINE = 20;
const LONG_TITLE = 30;

/** @param {Box.Roll} roll */
const spoken = (roll) => joined([`Roll ${roll.number}`, roll.title, roll.outcome, roll.effect], ". ");

/** @param {Box.Roll} roll */
function verdict({ success }) {
  if (success === null) return "neutral";
  return success ? "won" : "lost";
}

/** @param {Link} link */
export function showAudience(link) {
  /** @type {ReturnType<typeof announce> | undefined} */
  let heard;
  link.on("view", (view) => {
    const stage = one("#stage");
    const [lead] = view.result;
    one("#table-name").textContent = view.table;
    stage.className = joined([view.stage, lead && verdict(lead)], " ");
    const staged = lead ? view.result : (view.pool ?? [view.table, Boolean(view.tally)]);
    stage.classList.toggle("told", Boolean(view.story));
    redraw(stage, [view.stage, staged, view.story], () => (view.story ? story(view, view.story) : staging(view)));
    redraw(one("#sheets"), [view.sheets, view.turn], () => sheets(view.sheets, view.turn));
    one("#round").textContent = view.turn ? `· Round ${view.turn.round}` : "";
    redraw(one("#rolls"), view.rolls, () => view.rolls.map(pastRoll));
    redraw(one("#tally"), view.tally, () => (view.tally ? tally(view.tally) : []));
    one(".show").classList.toggle("crowded", view.sheets.length > ROOMY_SHEETS);
    one(".show").classList.toggle("kiosk", Boolean(view.tally));
    one(".tracks").hidden = !view.sheets.length;
    one(".history").hidden = !view.rolls.length;
    for (const part of all("[data-kiosk]")) part.hidden = !view.tally;
    heard = announce(view, heard);
    fit();
  });
  // Dice that will never land must not go on tumbling.
  link.on("online", (online) => {
    if (!online && first("#stage.rolling")) redraw(one("#stage"), null, () => []);
  });
  addEventListener("resize", fit);
  document.fonts.ready.then(fit);
}

/** Nothing is cut off: the type gives way until it all fits. */
function fit() {
  for (const node of [one("#sheets"), one("#stage")]) {
    const isOver = () => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;
    let size = 1;
    do {
      styled(node, { fit: size });
      size *= SHRINK;
    } while (isOver() && size > SMALLEST);
  }
}

/**
 * Tell a screen reader of each roll that is new, or newly undone, since `heard`.
 * @param {Box.View} view @param {{table: string, lines: string[]}} [heard]
 */
function announce({ table, rolls }, heard) {
  const lines = rolls.map((roll) => (roll.undone ? `Roll ${roll.number} undone` : spoken(roll)));
  const news = lines.filter((line) => heard?.table === table && !heard.lines.includes(line));
  if (news.length) one("#announcer").textContent = joined(news.reverse(), ". ");
  return { table, lines };
}

/** @param {Box.View} view @returns {Child[]} */
function staging({ stage, pool, result: rolls, game, table, tally }) {
  if (stage === "result") return result(rolls);
  if (!pool) return idle(game, table, Boolean(tally));
  const dice = pool.sides.length > 0 && blanks(pool);
  return [heading(pool.pool, pool.title), dice && stage === "rolling" ? tumbling(dice) : dice, odds(pool)];
}

/** @param {string} game @param {string} table @param {boolean} isKiosk */
function idle(game, table, isKiosk) {
  const evens = [2, 6, 4].map((value) => ({ sides: 6, value }));
  return [
    heading(game, isKiosk ? "Be a hero for a minute" : table),
    handful(evens, "Three dice"),
    el("div.verdict", {}, isKiosk && el("p.headline", {}, "Press any button")),
  ];
}

/** @param {Box.Roll[]} rolls */
function result([roll, ...answers]) {
  const { headline, remarks, effect, working = [] } = roll;
  const details = [`#${roll.number}`, roll.fixed && "fixed", roll.pool, roll.chance?.words];
  return [
    heading(joined(details), roll.title),
    handful(roll.faces, roll.faces.map(faceInWords).join(", ")),
    el(
      "div.verdict",
      {},
      el(`p.headline.${headline.length > LONG_HEADLINE ? "long" : ""}`, {}, headline),
      el("p.effect", {}, joined([...remarks, ...(answers.length ? working.slice(-1) : []), effect])),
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
function qrCode(rows) {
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

/** @param {Box.Sheet[]} every @param {Box.Turn | null} turn */
function sheets(every, turn) {
  /** @param {Box.Sheet} sheet */
  const isDue = (sheet) => sheet.id === turn?.who;
  /** @param {Box.Sheet} sheet In a crowd the dead give way first, and whoever acts never does. */
  const rank = (sheet) => {
    if (sheet.roller || sheet.opponent || isDue(sheet)) return 0;
    return sheet.dead ? 2 : 1;
  };
  const shown = new Set([...every].sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SHEETS));
  const more = every.length - shown.size;
  const rows = every
    .filter((sheet) => shown.has(sheet))
    .map((sheet) => {
      const role = (isDue(sheet) && "Turn") || (sheet.roller && "Rolls") || (sheet.opponent && "Target");
      const isActing = turn ? isDue(sheet) : sheet.roller;
      return el(
        `li.${sheet.kind}.${sheet.dead ? "dead" : ""}.${isActing ? "acting" : ""}`,
        {},
        name(sheet, every),
        sheet.dead ? el("span.tag", {}, "dead") : el("span.state", {}, sheet.tracks.map(track)),
        role && el("span.badge", {}, role),
      );
    });
  return [...rows, more > 0 && el("li.more", {}, `and ${more} more`)];
}

/**
 * A name that must be shortened loses what it shares with another, and keeps what it does not.
 * @param {Box.Sheet} sheet @param {Box.Sheet[]} every
 */
function name(sheet, every) {
  const words = sheet.name.split(" ");
  /** @param {Box.Sheet} other */
  const shared = (other) => words.findIndex((word, place) => word !== other.name.split(" ")[place]);
  const from = Math.max(0, ...every.filter((other) => other !== sheet).map(shared)) || words.length;
  const own = words.slice(from).join(" ");
  return el("b", {}, el("span", {}, words.slice(0, from).join(" ")), own && el("span.own", {}, ` ${own}`));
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

/** @param {Box.Roll} roll */
function pastRoll(roll) {
  const about = joined([roll.outcome === roll.score ? roll.pool : roll.outcome, roll.effect]);
  return el(
    `li.${verdict(roll)}.${roll.undone ? "undone" : ""}`,
    {},
    el("span.score", {}, roll.score, mark(roll)),
    el("span.story", {}, el("b", {}, roll.title), el("small", {}, about)),
    el("span.tag", {}, roll.undone ? "undone" : `#${roll.number}`),
  );
}

/** @param {Box.Figures} figures */
function tally({ visitors, rolls, best_score: best, champion }) {
  /** @param {string} name @param {number} count */
  const figure = (name, count) => el("div", {}, el("dt", {}, name), el("dd", {}, count));
  const record = figure(joined(["Best", champion], ": "), best);
  return [figure("Visitors", visitors), figure("Rolls", rolls), record];
}
