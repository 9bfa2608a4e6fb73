import { showAudience } from "./audience.js";
import { wireButtons } from "./buttons.js";
import { all, first, one } from "./dom.js";
import { Link } from "./link.js";
import { showSeat } from "./me.js";
import { showOverlay } from "./overlay.js";
import { mirrorPanel } from "./panel.js";
import { editParty } from "./party.js";
import { showRecap } from "./recap.js";
import { showReferee } from "./referee.js";
import { showTables } from "./tables.js";
import { wireTools } from "./tools.js";

/** @type {Record<string, (link: Link) => void>} */
const TOOLS = { referee: showReferee, party: editParty, tables: showTables, recap: showRecap };

const view = location.pathname.slice(1) || "box";
document.documentElement.dataset.view = view;
for (const part of all("[data-views]")) {
  if (!part.dataset.views?.split(" ").includes(view)) part.remove();
}
first(`nav a[href="${location.pathname}"]`)?.setAttribute("aria-current", "page");

const link = new Link({
  panel: view === "box",
  trusted: view === "box" || view in TOOLS,
  unattended: view === "audience" || view === "overlay",
});
link.on("online", (online) => {
  one("#offline").hidden = online || link.isOff;
  one("#shut-down").hidden = online || !link.isOff;
  document.documentElement.classList.toggle("stale", !online);
});
one("#shut-down button").onclick = () => link.lookAgain();
link.on("access", ({ granted }) => {
  for (const notice of all("[data-needs-token]")) notice.hidden = granted;
});
link.on("status", ({ fault, waiting }) => {
  const textContent = `Not saved: ${fault}. Changes may be lost when the box is turned off.`;
  Object.assign(one("#fault"), { hidden: !fault, textContent });
  if (!(view in TOOLS)) return;
  Object.assign(one("#waiting"), {
    hidden: !waiting.length,
    textContent: `The box has a question about ${waiting.join(", ")}. Answer it there, under Answer in the menu.`,
  });
});
link.on("old link", (words) => {
  one("#old-link").hidden = !words;
  one("#old-link span").textContent = words;
});
one("#old-link button").onclick = () => (one("#old-link").hidden = true);

if (first(".panel")) mirrorPanel(link, one(".panel"));
if (view === "box") wireButtons(link);
if (view in TOOLS) {
  wireTools();
  TOOLS[view](link);
} else if (view === "overlay") showOverlay(link);
else if (view === "me") showSeat(link);
else showAudience(link);
