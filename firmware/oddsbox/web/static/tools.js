// What the referee's views share: staying up to date, dialogs, messages and downloads.

/** @import { Link } from "./link.js" */
/** @import { Query } from "./requests.js" */
import { all, el, one } from "./dom.js";
import { failure, getFile } from "./requests.js";

const TOAST_MS = 5000;
const RETRY_MS = 1000;
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 40;
let toastTimer = 0;

const openDialog = () => [...document.querySelectorAll("dialog")].find((dialog) => dialog.open);

export function wireTools() {
  ignoreDoubleTaps();
  for (const button of all("[data-close]")) button.onclick = () => button.closest("dialog")?.close();
  // An open dialog has an entry in the browser's history, so that a phone's Back only closes it.
  addEventListener("popstate", () => {
    if (!history.state?.dialog) openDialog()?.close();
    else if (!openDialog()) history.back();
  });
  for (const dialog of all("dialog")) {
    dialog.addEventListener("close", () => {
      if (!openDialog() && history.state?.dialog) history.back();
    });
  }
}

/** @param {string} selector */
export const dialog = (selector) => one(selector, HTMLDialogElement);

/** @param {string} selector @param {unknown} state It comes back as `history.state.dialog` after a reload. */
export function open(selector, state = true) {
  if (history.state?.dialog) history.replaceState({ dialog: state }, "");
  else history.pushState({ dialog: state }, "");
  if (!dialog(selector).open) dialog(selector).showModal();
}

/** The second tap would land on whatever the first has moved under the finger. */
function ignoreDoubleTaps() {
  /** @type {{timeStamp: number, x: number, y: number, target?: Element | null}} */
  let last = { timeStamp: -Infinity, x: 0, y: 0 };
  /** @param {Element} node */
  const control = (node) => node.closest("label")?.control ?? node.closest("button, a, input, summary");
  addEventListener(
    "click",
    (event) => {
      if (!event.detail || !(event.target instanceof Element)) return; // a key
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

/**
 * Fetch and draw whenever the box has changed, one request at a time. Gives a way to ask again.
 * @template {{locked: boolean}} State
 * @param {Link} link @param {() => Promise<State>} fetch @param {(state: State) => void} draw
 */
export function follow(link, fetch, draw) {
  let granted = false;
  let isBehind = false;
  /** @type {Promise<void> | null} */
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
        if (failure(error).refusal) complain(error);
        else setTimeout(refresh, RETRY_MS);
      }
    }
  }

  function refresh() {
    isBehind = true;
    running ??= catchUp().finally(() => (running = null));
    return running;
  }

  link.on("access", (access) => {
    granted = access.granted;
    if (granted) return refresh();
    openDialog()?.close();
    one("#content").hidden = true;
  });
  link.on("view", refresh);
  link.on("status", refresh);
  return refresh;
}

/**
 * One with buttons stays until it is put away: it may name a line to go and fix.
 * @param {string} words @param {string} kind @param {Record<string, (() => void) | null>} actions
 */
function toast(words, kind, actions = {}) {
  const node = one("#toast");
  /** @param {[string, (() => void) | null]} action */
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

/** @param {string} words */
export const warn = (words) => toast(words, "wrong", { OK: null });

/** @param {Box.Done} reply */
export const report = ({ done, saved }) => (saved === false ? warn(done) : toast(done, ""));

/** @param {unknown} error */
export function complain(error) {
  const { refusal, message } = failure(error);
  warn(refusal ? `Not done: ${message}` : message);
}

/** @param {string} words @param {string} label @param {() => void} action */
export const offer = (words, label, action) => toast(words, "offer", { [label]: action, OK: null });

/** @param {string} file @param {string} path @param {Query} [query] */
export async function download(file, path, query) {
  const href = URL.createObjectURL(await getFile(path, query));
  el("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
