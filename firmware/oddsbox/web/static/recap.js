// The recap of one evening. It is fetched when asked for, and not again at every roll.

/** @import { Link } from "./link.js" */
import { one } from "./dom.js";
import { putOnPaper } from "./paper.js";
import { failure, get, post } from "./requests.js";
import { complain, download, report } from "./tools.js";

let latest = 0;

/** @param {Link} link */
export function showRecap(link) {
  link.on("access", ({ granted }) => {
    if (granted) return one("#content").hidden && load();
    one("#content").hidden = true;
    putOnPaper("");
  });
  one("#print").onclick = () => print();
}

async function load() {
  const turn = ++latest;
  try {
    const recap = await get("recap", Object.fromEntries(new URLSearchParams(location.search)));
    if (turn !== latest) return;
    putOnPaper(recap.html);
    document.title = recap.title;
    const { evenings } = await get("evenings", { table: recap.table });
    if (turn === latest) drawControls(recap, evenings);
  } catch (error) {
    Object.assign(one("#no-recap"), { hidden: false, textContent: `${failure(error).message}.` });
  }
}

/** @param {Box.RecapArticle} recap @param {Box.ListedEvening[]} evenings */
function drawControls({ table, night, title }, evenings) {
  const [choice, name] = [one("#evening", HTMLSelectElement), one("#evening-name", HTMLInputElement)];
  const option = (/** @type {Box.ListedEvening} */ each) =>
    new Option(each.name ? `${each.name} (${each.day})` : each.day, String(each.night), false, each.night === night);
  /** @param {string} chosen */
  const turnTo = (chosen) => {
    history.replaceState(null, "", `?${new URLSearchParams({ table, night: chosen })}`);
    return load();
  };
  choice.replaceChildren(...evenings.map(option));
  choice.onchange = () => turnTo(choice.value);
  name.value = evenings.find((each) => each.night === night)?.name ?? "";
  one("#name-it").onsubmit = (event) => {
    event.preventDefault();
    post("evenings", { table, night, name: name.value })
      .then(report)
      .then(() => turnTo(String(night)), complain);
  };
  const file = `${title.replace(": ", " - ")}.html`;
  one("#download").onclick = () => download(file, "recap.html", { table, night: String(night) }).catch(complain);
  one("#no-recap").hidden = true;
  one("#content").hidden = false;
}
