// Requests to the box, with the token or the seat's key that this browser has.

import { recall } from "./stored.js";

const ANSWER_MS = 20000;

/** @typedef {Record<string, string>} Query */

export const token = () => recall("token") ?? "";
/** The key that this page sits with. */
export const seat = { key: "" };

/** A request that came to nothing, in words for the user. */
export class Failure extends Error {
  /** @param {string} message @param {Box.Refusal} [refusal] With none, the box did not answer. */
  constructor(message, refusal) {
    super(message);
    this.refusal = refusal;
  }
}

/** @param {unknown} error What a request threw. Anything but a `Failure` is the page's own fault, and goes on up. */
export function failure(error) {
  if (error instanceof Failure) return error;
  throw error;
}

/** @param {string} path @param {Query} query @param {object} [body] */
export function request(path, query, body, bearer = path.split("/")[0] === "me" ? seat.key : token()) {
  return fetch(`/api/${path}?${new URLSearchParams(query)}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { Authorization: `Bearer ${bearer}` },
    body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
    signal: path === "backup" ? undefined : AbortSignal.timeout?.(ANSWER_MS),
  });
}

/** @param {string} path @param {Query} query @param {object} [body] @param {"json" | "blob"} [form] */
async function ask(path, query, body, form = "json") {
  let response, answer;
  try {
    response = await request(path, query, body);
    answer = await response[response.ok ? form : "json"]();
  } catch {
    throw new Failure(`The box did not answer${body ? ", so it may or may not have done that" : ""}`);
  }
  if (!response.ok) throw new Failure(answer.error, answer);
  return answer;
}

/** @type {<Path extends keyof Box.Readable>(path: Path, query?: Query) => Promise<Box.Readable[Path]>} */
export const get = (path, query = {}) => ask(path, query);

/** @type {(path: string, query?: Query) => Promise<Blob>} */
export const getFile = (path, query = {}) => ask(path, query, undefined, "blob");

/** @type {(path: string, body: object, query?: Query) => Promise<Box.Done>} */
export const post = (path, body, query = {}) => ask(path, query, body);

/** @type {(edit: object) => Promise<Box.Checked>} */
export const checkEdit = (edit) => ask("party", { check: "" }, edit);

/** @type {(file: File, query: Query) => Promise<Box.Previewed>} */
export const previewFile = (file, query) => ask("file", { ...query, preview: "" }, file);
