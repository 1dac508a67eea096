// Calling the director. A call is never queued, since one that arrives late misleads.

import { centre, el, key, mainKey, screen, title } from "./dom.js";
import { poll } from "./link.js";
import { ask } from "./net.js";
import { night, path } from "./night.js";
import { draw, during, go, page } from "./view.js";

export function callDirector(reason, round, board) {
  const from = page.view.from || page.view;
  const back = () => go(from);
  let outcome = "asking";
  let why;

  async function send(facts) {
    const call = Object.assign({ session: night.state.session, reason, round: round && round.round, board }, facts);
    outcome = "asking";
    draw();
    const { status, data } = (await ask(`${path}call/`, call)) || {};
    [outcome, reason, why] = [status === 200 ? "called" : call.cancel ? "uncancelled" : "failed", call.reason, data && data.error];
    poll();
    if (status === 200 && call.cancel && page.view === view) back();
    else draw();
  }

  const words = () =>
    ({
      asking: ["One moment…"],
      called: ["The director has been called", reason === "average" ? "They know that it is for an average, or a board not played." : "You can go back while you wait."],
      failed: ["The call did not get through", why, "Please raise a hand and call “Director!”"],
      uncancelled: ["The call could not be cancelled"],
    })[outcome];
  const view = {
    from,
    round,
    stays: during(true),
    draw: () =>
      screen(
        `call-${outcome}`,
        centre(title(words()[0]), words().slice(1).map((each) => el("p", each))),
        outcome === "called" && reason === "director" && key("We can’t play this board", () => send({ reason: "average" })),
        outcome === "failed" ? key("Try again", () => send()) : outcome !== "asking" && key("Cancel the call", () => send({ cancel: true })),
        mainKey("Back", back),
      ),
  };
  go(view);
  send();
}
