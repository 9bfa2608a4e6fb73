// A player's seat: their sheet above and below the audience's stage. It knows no game.

/** @import { Link } from "./link.js" */
import { showAudience } from "./audience.js";
import { drawDock } from "./dock.js";
import { el, one, redraw } from "./dom.js";
import { seat } from "./requests.js";
import { recall, store } from "./stored.js";
import { dialog, wireTools } from "./tools.js";
import { track } from "./tracks.js";
import { openWords } from "./words.js";

const GUARD_MS = 500; // as on the box, a second touch does not throw the next roll unseen
/** @type {Box.Unseated} */
const NO_KEY = { type: "seat", state: "revoked", notice: "Ask the referee for your character's QR code, and scan it" };

/** @param {Link} link */
export function showSeat(link) {
  /** @type {Box.Seated | Box.Unseated} */
  let now = NO_KEY;
  let guard = 0;

  /** @param {string} key */
  function sit(key) {
    seat.key = key;
    if (key) link.send({ type: "seat", key });
    else draw(NO_KEY);
  }

  /** @param {Box.Seated | Box.Unseated} fresh */
  function draw(fresh) {
    if (fresh.state !== now.state) dialog("#words").close();
    now = fresh;
    drawSheet(now.state === "seated" ? now : null);
    drawDock(now, () => openWords(now, sit));
  }

  /** An old link, or the join code again, must not cost this phone the seat that it has. */
  link.on("seat", (fresh) => {
    const kept = recall("seat");
    if (fresh.state === "revoked") {
      if (kept && kept !== seat.key) return sit(kept);
      store("seat", null);
    } else if (!kept || fresh.state !== "joining") store("seat", seat.key);
    draw(fresh);
  });
  link.on("online", (online) => {
    one("#dock").inert = !online;
    if (online) sit(seat.key);
  });
  link.on("view", ({ stage }) => {
    const { classList } = one("#dock");
    clearTimeout(guard);
    if (stage === "rolling") classList.add("thrown");
    else guard = setTimeout(() => classList.remove("thrown"), stage === "result" ? GUARD_MS : 0);
  });
  addEventListener("hashchange", () => sit(keyFromLink() || seat.key));
  one("#reword").onclick = () => openWords(now, sit);
  seat.key = keyFromLink() || (recall("seat") ?? "");
  wireTools();
  showAudience(link);
}

/** It is taken out of the address, so that sharing the page does not share the seat. */
function keyFromLink() {
  const key = location.hash.match(/^#(\w{1,64})$/)?.[1];
  if (key) history.replaceState(history.state, "", location.pathname);
  return key;
}

/** @param {Box.Seated | null} seated */
function drawSheet(seated) {
  one("#hero").hidden = one("#own").hidden = !seated;
  if (!seated) return;
  const { name, dead, tracks, points, traits, facts } = seated.sheet;
  /** @param {[string, string]} pair */
  const pair = ([title, value]) => el("div", {}, el("dt", {}, title), el("dd", {}, value));
  document.title = `${name} · Oddsbox`;
  redraw(one("#hero"), [name, dead, tracks, points], () => [
    el("h2", {}, name),
    dead && el("span.badge", {}, "Dead"),
    el("dl", {}, points.map(pair)),
    el("span.state", {}, tracks.map(track)),
  ]);
  redraw(one("#traits"), [traits, facts, seated.new_name], () =>
    [
      el("dl", {}, traits.map(pair)),
      facts.map((fact) => el("p.hint", {}, fact)),
      seated.new_name && el("p.notice", {}, `The referee has been asked about the name ${seated.new_name}.`),
    ].flat(),
  );
}
