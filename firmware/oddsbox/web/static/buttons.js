// The four buttons. The box tells taps from holds, by this page's clock: a network's delays are no guide.

import { all, el, one } from "./dom.js";

const HOLDING_MS = 50;
const KEYS = {
  bonus: ["1", "b", "arrowup"],
  penalty: ["2", "p", "arrowdown"],
  ap: ["3", "a", "arrowleft"],
  roll: ["4", "r", "arrowright", " ", "enter"],
};

export function wireButtons(link) {
  const caps = Object.fromEntries(all("[data-button]").map((cap) => [cap.dataset.button, cap]));
  const held = new Map(); // each finger or key, and the button that it is on
  const isDown = (button) => [...held.values()].includes(button);

  function edge(button, down) {
    link.send({ type: "press", button, down, at: performance.now() });
    caps[button].classList.toggle("down", down);
  }

  function press(by, button) {
    if (held.has(by) || caps[button].disabled) return;
    if (!isDown(button)) edge(button, true);
    held.set(by, button);
  }

  function release(by) {
    const button = held.get(by);
    if (held.delete(by) && !isDown(button)) edge(button, false);
  }

  const releaseAll = () => [...held.keys()].forEach(release);

  function enable(enabled) {
    if (!enabled) releaseAll();
    for (const cap of Object.values(caps)) cap.disabled = !enabled;
    one("#keyboard").hidden = !enabled;
    one(".case").classList.toggle("live", enabled);
  }

  for (const [button, cap] of Object.entries(caps)) {
    cap.onpointerdown = (event) => {
      if (event.button !== 0) return;
      cap.setPointerCapture(event.pointerId);
      press(event.pointerId, button);
    };
    cap.onlostpointercapture = (event) => release(event.pointerId);
    cap.onmousedown = cap.oncontextmenu = (event) => event.preventDefault(); // no focus, no menu
    cap.onclick = (event) => {
      if (event.detail) return; // else it is a screen reader's click, which has no edges
      press("click", button);
      release("click");
    };
  }

  addEventListener("keydown", (event) => {
    const button = buttonFor(event);
    if (!button || caps[button].disabled) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, button);
  });
  addEventListener("keyup", (event) => {
    if (held.has(event.code)) event.preventDefault();
    release(event.code);
  });
  addEventListener("blur", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
  setInterval(() => held.size && link.send({ type: "holding", at: performance.now() }), HOLDING_MS);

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

function buttonFor({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  if ((key === " " || key === "Enter") && target.matches("a, button")) return target.dataset.button;
  return Object.keys(KEYS).find((button) => KEYS[button].includes(key.toLowerCase()));
}
