// The line to the box: its token and its WebSocket.

import { tellTime } from "./clock.js";
import { request, token } from "./requests.js";
import { store } from "./stored.js";

const SILENCE_MS = 8000; // the box speaks every five seconds
const ROLLING_MS = 3000; // and dice land well within this
const RETRY_MS = [100, 500, 1000, 2000];
const OFF_MS = 5000;
const EDITION = new URL(import.meta.url).pathname.split("/").at(-2);
const RESCAN = "Hold AP on the box, choose Web page, and scan the QR code again.";

/**
 * What can be listened for: each of the box's messages, and the link's own news.
 * @typedef {{[M in Box.Message as M["type"]]: M} & {online: boolean, "old link": string}} News
 */

/** @param {string} key */
const isAccepted = async (key) => Boolean(key) && (await request("token", {}, undefined, key)).ok;

export class Link extends EventTarget {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #watchdog = 0;
  #rolling = false;
  #hasShutDown = false; // as the box said, when it was last heard
  #offered = ""; // a link's token, which is stored only once the box has accepted it

  /**
   * Without `trusted`, the token stays at home: a projector must never show a secret screen.
   * @param {{panel: boolean, trusted: boolean, unattended: boolean}} wants
   */
  constructor({ panel, trusted, unattended }) {
    super();
    this.url = `${location.origin.replace("http", "ws")}/live${panel ? "?panel" : ""}`;
    this.trusted = trusted;
    this.unattended = unattended;
    this.#takeOffer();
    this.#connect();
    addEventListener("hashchange", () => this.#takeOffer() && this.#logIn());
    addEventListener("storage", ({ key }) => key === "token" && this.#logIn());
    document.addEventListener("visibilitychange", () => document.hidden || this.lookAgain());
    this.on("about", ({ edition, shutting_down: isOff }) => {
      if (edition !== EDITION) location.reload();
      this.#hasShutDown = isOff;
    });
    this.on("access", ({ granted }) => {
      if (granted) tellTime();
      if (!granted && trusted && token()) this.#emit("old link", `This link is out of date. ${RESCAN}`);
    });
  }

  /** @type {<Type extends keyof News>(type: Type, handle: (news: News[Type]) => unknown) => void} */
  on(type, handle) {
    this.addEventListener(type, (event) => handle(/** @type {CustomEvent} */ (event).detail));
  }

  get isOff() {
    return this.#hasShutDown && !this.#socket;
  }

  /** Once, for a box that has shut down. */
  lookAgain() {
    if (!this.isOff) return;
    this.#connect();
    this.#emit("online", false);
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @type {<Type extends keyof News>(type: Type, detail: News[Type]) => void} */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** The token comes after the link's `#`, which a browser never sends. Take it out of sight. */
  #takeOffer() {
    if (location.pathname === "/me") return ""; // that is a seat's key
    this.#offered = location.hash.match(/^#(\w{1,64})$/)?.[1] ?? "";
    if (this.#offered) history.replaceState(history.state, "", location.pathname + location.search);
    return this.#offered;
  }

  async #logIn() {
    this.#emit("old link", "");
    const offered = this.#offered;
    if (offered) {
      const verdicts = await Promise.all([offered, token()].map(isAccepted)).catch(() => null);
      if (!verdicts) return this.#socket?.close(); // and try again on the next connection
      this.#offered = "";
      const remedy = verdicts[1] ? "This page goes on with the one that it had." : RESCAN;
      if (verdicts[0]) store("token", offered);
      else if (this.trusted) this.#emit("old link", `That link is out of date. ${remedy}`);
    }
    if (this.trusted && token()) this.send({ type: "token", token: token() });
    else this.#emit("access", { type: "access", granted: false });
  }

  #connect() {
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    this.#rolling = false;
    this.#expectNews();
    socket.onopen = () => {
      this.#emit("online", true);
      this.#logIn();
    };
    socket.onmessage = ({ data }) => {
      /** @type {Box.Message} */
      const message = JSON.parse(data);
      if (message.type === "view") this.#rolling = message.stage === "rolling";
      this.#failures = 0;
      this.#expectNews();
      this.#emit(message.type, message);
    };
    socket.onclose = () => this.#retry();
  }

  /** A dead Wi-Fi link closes nothing; it only goes quiet. */
  #expectNews() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#retry(), this.#rolling ? ROLLING_MS : SILENCE_MS);
  }

  #retry() {
    clearTimeout(this.#watchdog);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.#emit("online", false);
    // A phone waits to be asked. A projector or a stream has nobody to ask it, so it looks now and then.
    if (this.isOff && !this.unattended) return;
    const wait = this.isOff ? OFF_MS : RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#watchdog = setTimeout(() => this.#connect(), wait);
  }
}
