// The line to the box: its token, its WebSocket and its requests.

const SILENCE_MS = 15000;
const RETRY_MS = [100, 500, 1000, 2000];

/** The token comes after the link's `#`, which a browser never sends. Take it out of sight. */
function takeToken() {
  const given = location.hash.match(/^#(\w{1,64})$/)?.[1] ?? "";
  if (given) history.replaceState(null, "", location.pathname);
  try {
    if (given) localStorage.setItem("token", given);
    return localStorage.getItem("token") ?? "";
  } catch {
    return given; // storage is turned off, so it lasts as long as this page
  }
}

const token = takeToken();
addEventListener("hashchange", () => takeToken() && location.reload());
addEventListener("storage", () => location.reload());

export class Link extends EventTarget {
  #socket;
  #failures = 0;
  #watchdog;

  /** Without `trusted`, the token stays at home: a projector must never show a secret screen. */
  constructor({ panel, trusted }) {
    super();
    this.url = `${location.origin.replace("http", "ws")}/live${panel ? "?panel" : ""}`;
    this.trusted = trusted;
    this.#connect();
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

  #connect() {
    const socket = (this.#socket = new WebSocket(this.url));
    this.#expectNews();
    socket.onopen = () => {
      this.#emit("online", true);
      if (this.trusted && token) this.send({ type: "token", token });
      else this.#emit("access", { granted: false });
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#failures = 0;
      this.#expectNews();
      this.#emit(message.type, message);
    };
    socket.onclose = () => this.#retry();
  }

  /** A dead Wi-Fi link closes nothing; it only goes quiet. */
  #expectNews() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #retry() {
    clearTimeout(this.#watchdog);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#emit("online", false);
    setTimeout(() => this.#connect(), RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
  }
}

/** Ask the box. With a body it is a POST. A refusal is thrown, in words for the user. */
export async function ask(path, query = {}, body = undefined) {
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { Authorization: `Bearer ${token}` },
    body,
  }).catch(() => {
    throw new Error("The box does not answer; try again");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}
