// Most Pis have no clock, so the referee's browser tells the box the time and the zone.

import { failure, post } from "./requests.js";

const MINUTE_MS = 60000;

export function tellTime() {
  const now = new Date();
  const east = -now.getTimezoneOffset() * MINUTE_MS;
  const local = new Date(now.getTime() + east).toISOString().slice(0, -1);
  const offset = (east < 0 ? "-" : "+") + new Date(Math.abs(east)).toISOString().slice(11, 16);
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  post("clock", { time: local + offset, zone }).catch(failure); // the next connection tries again
}
