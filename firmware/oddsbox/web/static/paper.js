// What is printed: the recap, or the party's sheets. The box has escaped every word of their HTML.

import { el, one } from "./dom.js";

/** @type {HTMLElement | undefined} */
let paper;

/** It has a style of its own, which the rest of the page must not reach. @param {string} html */
export function putOnPaper(html) {
  if (!paper) {
    paper = el("div");
    const style = el("link", { rel: "stylesheet", href: new URL("recap.css", import.meta.url).href });
    const host = one("#paper");
    host.attachShadow({ mode: host.closest("[data-view=recap]") ? "open" : "closed" }).append(style, paper);
  }
  paper.innerHTML = html;
}
