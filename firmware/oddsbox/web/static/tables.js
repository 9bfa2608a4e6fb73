// The box's tables. Only Play takes the box away from the one that it is on.

/** @import { Link } from "./link.js" */
import { el, one, redraw } from "./dom.js";
import { failure, get, post } from "./requests.js";
import { recall, store } from "./stored.js";
import { complain, dialog, download, follow, open, report } from "./tools.js";
import { stepButtons } from "./undo.js";
import { wireUpload } from "./upload.js";

/** @param {Link} link */
export function showTables(link) {
  const refresh = follow(link, () => get("tables"), draw);
  one("#make").onclick = () => askName("New table", { type: "make" }, "");
  one("#backup").onclick = () => download("oddsbox-backup.db", "backup").catch(complain);
  wireUpload(refresh);
}

/** @param {Box.TableList} listed */
function draw({ tables, unreadable, games }) {
  for (const away of [false, true]) {
    const some = tables.filter((table) => table.away === away);
    redraw(one(away ? "#away" : "#tables"), some, () => some.map(card));
  }
  redraw(one("#unreadable"), unreadable, () => unreadable.map(unreadableCard));
  one("#attic").hidden = !tables.some((table) => table.away);
  redraw(one("#game"), games, () => Object.entries(games).map(([id, title]) => new Option(title, id)));
}

/** @param {Box.ListedTable} table */
function card({ table, name, game, file, sheets, playing, away, steps }) {
  /** @param {string} words @param {() => void} onclick */
  const button = (words, onclick) => el("button", { ariaLabel: `${words}: ${name}`, onclick }, words);
  /** @param {string} words @param {object} request */
  const change = (words, request) => button(words, () => post("tables", { table, ...request }).then(report, complain));
  const rename = () => askName(`Rename ${name}`, { type: "rename", table }, name);
  const isBegun = sheets !== null;
  const count = sheets === 1 ? "1 sheet" : `${sheets} sheets`;
  const size = isBegun ? count : "a sample to try";
  const controls = away
    ? [change("Bring back", { type: "put away", away: false })]
    : [
        !playing && change("Play", { type: "play" }),
        isBegun &&
          el("a.button", { ariaLabel: `Edit: ${name}`, href: `/party?${new URLSearchParams({ table })}` }, "Edit"),
        isBegun && button("Rename", rename),
        isBegun && button("Download", () => download(file, "file", { table }).catch(complain)),
        !playing && change("Put away", { type: "put away", away: true }),
      ];
  return el(
    `li.tile.${playing ? "current" : ""}`,
    {},
    el("header", {}, el("h3", {}, name), playing && el("span.badge", {}, "In play")),
    el("p.hint", {}, `${game} · ${size}`),
    el("div.orders", {}, controls),
    !away && el("div.steps", {}, stepButtons(table, steps, name)),
  );
}

/** @param {Box.UnreadableTable} table */
function unreadableCard({ name, needs }) {
  return el("li.tile", {}, el("h3", {}, name), el("p.hint", {}, `${needs}. It is kept as it was.`));
}

/** @param {string} heading @param {{type: string, table?: string}} request @param {string} name */
function askName(heading, request, name) {
  const [form, box, key] = [one("#naming form"), one("#title", HTMLInputElement), `name/${request.table ?? ""}`];
  /** @param {string} words */
  const refuse = (words) => {
    one("#refusal").textContent = words;
    box.ariaInvalid = String(Boolean(words));
  };
  one("#naming-title").textContent = heading;
  one("#which-game").hidden = request.type !== "make";
  box.value = recall(key) ?? name;
  box.oninput = () => {
    store(key, box.value);
    refuse("");
  };
  refuse("");
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    const isStillOpen = () => dialog("#naming").open && form.onsubmit === submit;
    try {
      report(await post("tables", { ...request, name: box.value, game: one("#game", HTMLSelectElement).value }));
      store(key, null);
      if (isStillOpen()) dialog("#naming").close();
    } catch (error) {
      if (isStillOpen()) refuse(failure(error).message);
      else complain(error);
    }
  };
  form.onsubmit = submit;
  open("#naming");
  box.focus();
}
