// The four buttons. The box tells taps from holds by when the finger really moved, as each event's
// `timeStamp` has it: neither a network's delays nor a busy browser's are any guide.

/** @import { Link } from "./link.js" */
import { all, el, one } from "./dom.js";

const HOLDING_MS = 50;
const KEYS = {
  bonus: ["1", "b", "arrowup"],
  penalty: ["2", "p", "arrowdown"],
  ap: ["3", "a", "arrowleft"],
  roll: ["4", "r", "arrowright", " ", "enter"],
};

/** @param {string} button */
const capOf = (button) => one(`[data-button=${button}]`, HTMLButtonElement);

/** @param {Link} link */
export function wireButtons(link) {
  /** @type {Map<string | number, string>} Each finger or key, and the button that it is on. */
  const held = new Map();
  let heard = 0; // no event from before this time is still on its way
  let ticked = 0;

  /** @param {string} button @param {boolean} down @param {number} at */
  function edge(button, down, at) {
    if ([...held.values()].includes(button)) return;
    heard = Math.max(heard, at);
    link.send({ type: "press", button, down, at });
    capOf(button).classList.toggle("down", down);
  }

  /** @param {string | number} by @param {string} button @param {number} at */
  function press(by, button, at) {
    if (held.has(by) || capOf(button).disabled) return;
    edge(button, true, at);
    held.set(by, button);
  }

  /** @param {string | number} by With no time, it was interrupted, and so confirms nothing more. */
  function release(by, at = heard) {
    const button = held.get(by);
    held.delete(by);
    if (button) edge(button, false, at);
  }

  function releaseAll() {
    for (const by of held.keys()) release(by);
  }

  /** A tick can overtake a release. One that is on time shows that the browser has caught up with the last. */
  function tick() {
    const now = performance.now();
    if (now - ticked < 2 * HOLDING_MS) heard = Math.max(heard, ticked);
    ticked = now;
    if (held.size) link.send({ type: "holding", at: heard });
  }

  /** @param {boolean} enabled */
  function enable(enabled) {
    if (!enabled) releaseAll();
    for (const button of Object.keys(KEYS)) capOf(button).disabled = !enabled;
    one("#keyboard").hidden = !enabled;
    one(".case").classList.toggle("live", enabled);
  }

  for (const button of Object.keys(KEYS)) {
    const cap = capOf(button);
    cap.onpointerdown = (event) => {
      if (event.button !== 0) return;
      cap.setPointerCapture(event.pointerId);
      press(event.pointerId, button, event.timeStamp);
    };
    cap.onpointerup = (event) => release(event.pointerId, event.timeStamp);
    cap.onlostpointercapture = (event) => release(event.pointerId);
    cap.onmousedown = cap.oncontextmenu = (/** @type {Event} */ event) => event.preventDefault(); // no focus, no menu
    cap.onclick = ({ detail, timeStamp }) => {
      if (detail) return; // else it is a screen reader's click, which has no edges
      press("click", button, timeStamp);
      release("click", timeStamp);
    };
  }

  addEventListener("keydown", (event) => {
    const button = buttonFor(event);
    if (!button || capOf(button).disabled) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, button, event.timeStamp);
  });
  addEventListener("keyup", (event) => {
    if (held.has(event.code)) event.preventDefault();
    release(event.code, event.timeStamp);
  });
  addEventListener("blur", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
  setInterval(tick, HOLDING_MS);

  enable(false);
  link.on("online", () => enable(false));
  link.on("access", ({ granted }) => enable(granted));
  link.on("legends", ({ keys }) => {
    const printed = all(".control b").map((name) => name.textContent);
    const taps = keys.map(({ tap }, place) => el("span", {}, tap !== printed[place] && tap));
    one("#taps").replaceChildren(...taps);
    one("#holds").replaceChildren(...keys.map((key) => el("span", {}, key.hold)));
  });
}

/** @param {KeyboardEvent} event */
function buttonFor({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  const isOnControl = target instanceof HTMLElement && target.matches("a, button");
  if ((key === " " || key === "Enter") && isOnControl) return target.dataset.button;
  return Object.entries(KEYS).find(([, keys]) => keys.includes(key.toLowerCase()))?.[0];
}
