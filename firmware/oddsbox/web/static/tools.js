// What the referee's views share: staying up to date, dialogs, messages and downloads.

import { all, el, one } from "./dom.js";
import { ask } from "./link.js";

const TOAST_MS = 5000;
const RETRY_MS = 1000;
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 40;
let toastTimer;

export function wireTools() {
  ignoreDoubleTaps();
  for (const button of all("[data-close]")) button.onclick = () => button.closest("dialog").close();
  // An open dialog has an entry in the browser's history, so that a phone's Back only closes it.
  addEventListener("popstate", () => {
    if (!history.state?.dialog) one("dialog[open]")?.close();
    else if (!one("dialog[open]")) history.back();
  });
  for (const dialog of all("dialog")) {
    dialog.addEventListener("close", () => {
      if (!one("dialog[open]") && history.state?.dialog) history.back();
    });
  }
}

/** `state` comes back as `history.state.dialog` after a reload. */
export function open(dialog, state = true) {
  if (history.state?.dialog) history.replaceState({ dialog: state }, "");
  else history.pushState({ dialog: state }, "");
  if (!dialog.open) dialog.showModal();
}

/** The second tap would land on whatever the first has moved under the finger. */
function ignoreDoubleTaps() {
  let last = { timeStamp: -Infinity };
  const control = (node) => node.closest("label")?.control ?? node.closest("button, a, input, summary");
  addEventListener(
    "click",
    (event) => {
      if (!event.detail) return; // a key
      const { timeStamp, clientX: x, clientY: y } = event;
      const isSoon = timeStamp - last.timeStamp < DOUBLE_TAP_MS;
      const isNear = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX;
      const target = control(event.target);
      if (isSoon && isNear && (target !== last.target || target?.matches(".order"))) {
        event.preventDefault();
        event.stopPropagation();
      } else last = { timeStamp, x, y, target };
    },
    { capture: true },
  );
}

/** Fetch and draw whenever the box has changed, one request at a time. Gives a way to ask again. */
export function follow(link, fetch, draw) {
  let granted = false;
  let isBehind = false;
  let running = null;

  async function catchUp() {
    while (isBehind && granted) {
      isBehind = false;
      try {
        const state = await fetch();
        one("#locked").hidden = !state.locked;
        one("#content").hidden = false;
        draw(state);
      } catch (error) {
        if (error.lost) setTimeout(refresh, RETRY_MS);
        else if (error.error) complain(error);
        else throw error;
      }
    }
  }

  function refresh() {
    isBehind = true;
    return (running ??= catchUp().finally(() => (running = null)));
  }

  link.on("access", (access) => {
    granted = access.granted;
    if (granted) return refresh();
    one("dialog[open]")?.close();
    one("#content").hidden = true;
  });
  link.on("view", refresh);
  link.on("status", refresh);
  return refresh;
}

/** One with buttons stays until it is put away: it may name a line to go and fix. */
function toast(words, kind, actions = {}) {
  const node = one("#toast");
  const button = ([label, action]) => {
    const onclick = () => {
      node.replaceChildren();
      action?.();
    };
    return el("button", { onclick }, label);
  };
  const buttons = Object.entries(actions).map(button);
  clearTimeout(toastTimer);
  node.className = kind;
  node.replaceChildren(el("p", {}, words), ...buttons);
  if (!buttons.length) toastTimer = setTimeout(() => node.replaceChildren(), TOAST_MS);
}

const warn = (words) => toast(words, "wrong", { OK: null });
export const report = ({ done, saved }) => (saved === false ? warn(done) : toast(done, ""));
export const complain = (error) => warn(error.lost ? error.message : `Not done: ${error.message}`);
export const offer = (words, label, action) => toast(words, "offer", { [label]: action, OK: null });

export async function download(file, path, query) {
  const href = URL.createObjectURL(await ask(path, query, undefined, "blob"));
  el("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
