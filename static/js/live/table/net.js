// One request. It always settles: with null unless clubscore itself answered.

import { noteServerTime } from "../clock.js";

const PATIENCE_MS = 12000;

export function ask(address, body, tag) {
  return new Promise((settle) => {
    // Old phones cannot abort a fetch.
    const request = new XMLHttpRequest();
    const timer = setTimeout(() => request.abort(), PATIENCE_MS);
    request.open(body ? "POST" : "GET", address);
    request.responseType = "json";
    if (body) request.setRequestHeader("Content-Type", "application/json");
    if (tag) request.setRequestHeader("If-None-Match", tag);
    request.onloadend = () => {
      clearTimeout(timer);
      const { status, response: data } = request;
      noteServerTime(request.getResponseHeader("X-Server-Time"));
      // A proxy's page, or a wifi login's, is not JSON.
      const isAnswer = status === 304 || (data && status < 500);
      settle(isAnswer ? { status, data, tag: request.getResponseHeader("ETag") } : null);
    };
    request.send(body ? JSON.stringify(body) : null);
  });
}
