import { showAudience } from "./audience.js";
import { wireButtons } from "./buttons.js";
import { all, one } from "./dom.js";
import { Link } from "./link.js";
import { mirrorPanel } from "./panel.js";
import { editParty } from "./party.js";

const view = location.pathname.slice(1) || "box";
document.documentElement.dataset.view = view;
for (const part of all("[data-views]")) {
  if (!part.dataset.views.split(" ").includes(view)) part.remove();
}
one(`nav a[href="${location.pathname}"]`)?.setAttribute("aria-current", "page");

const link = new Link({ panel: view === "box", trusted: view === "box" || view === "party" });
link.on("online", (online) => (one("#offline").hidden = online));
link.on("access", ({ granted }) => {
  for (const notice of all("[data-needs-token]")) notice.hidden = granted;
});

if (one(".panel")) mirrorPanel(link, one(".panel"));
if (view === "box") wireButtons(link);
if (view === "party") editParty(link);
else showAudience(link);
