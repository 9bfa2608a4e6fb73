// The line to the box: its token, its WebSocket and its requests.

import { recall, store } from "./stored.js";

const SILENCE_MS = 8000; // the box speaks every five seconds
const ROLLING_MS = 3000; // and dice land well within this
const ANSWER_MS = 20000;
const RETRY_MS = [100, 500, 1000, 2000];
const RESCAN = "Hold AP on the box, choose Web page, and scan the QR code again.";

const token = () => recall("token") ?? "";

export class Link extends EventTarget {
  #socket;
  #failures = 0;
  #watchdog;
  #rolling = false;
  #offered = ""; // a link's token, which is stored only once the box has accepted it

  /** Without `trusted`, the token stays at home: a projector must never show a secret screen. */
  constructor({ panel, trusted }) {
    super();
    this.url = `${location.origin.replace("http", "ws")}/live${panel ? "?panel" : ""}`;
    this.trusted = trusted;
    this.#takeOffer();
    this.#connect();
    addEventListener("hashchange", () => this.#takeOffer() && this.#logIn());
    addEventListener("storage", ({ key }) => key === "token" && this.#logIn());
    this.on("access", ({ granted }) => {
      if (!granted && trusted && token()) this.#emit("old link", `This link is out of date. ${RESCAN}`);
    });
  }

  on(type, handle) {
    this.addEventListener(type, (event) => handle(event.detail));
  }

  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** The token comes after the link's `#`, which a browser never sends. Take it out of sight. */
  #takeOffer() {
    this.#offered = location.hash.match(/^#(\w{1,64})$/)?.[1] ?? "";
    if (this.#offered) history.replaceState(history.state, "", location.pathname + location.search);
    return this.#offered;
  }

  async #logIn() {
    this.#emit("old link", "");
    const offered = this.#offered;
    if (offered) {
      const response = await request("token", {}, undefined, offered).catch(() => null);
      if (!response) return this.#socket.close(); // and try again on the next connection
      this.#offered = "";
      const remedy = token() ? "This page goes on with the one that it had." : RESCAN;
      if (response.ok) store("token", offered);
      else if (this.trusted) this.#emit("old link", `That link is out of date. ${remedy}`);
    }
    if (this.trusted && token()) this.send({ type: "token", token: token() });
    else this.#emit("access", { granted: false });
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
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#emit("online", false);
    setTimeout(() => this.#connect(), RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
  }
}

function request(path, query, body, bearer = token()) {
  return fetch(`/api/${path}?${new URLSearchParams(query)}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { Authorization: `Bearer ${bearer}` },
    body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
    signal: path === "backup" ? undefined : AbortSignal.timeout?.(ANSWER_MS),
  });
}

/** Ask the box. With a body it is a POST. A refusal is thrown, in words for the user. */
export async function ask(path, query = {}, body = undefined, read = "json") {
  let response, answer;
  try {
    response = await request(path, query, body);
    answer = await response[response.ok ? read : "json"]();
  } catch {
    const doubt = body === undefined ? "" : ", so it may or may not have done that";
    throw Object.assign(new Error(`The box did not answer${doubt}`), { lost: true });
  }
  if (!response.ok) throw Object.assign(new Error(answer.error), answer);
  return answer;
}
