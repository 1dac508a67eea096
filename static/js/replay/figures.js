// Fetches declarer's tricks for each legal card. The cards never wait for it.
const known = new Map();
const SECONDS_BEFORE_ASKING_AGAIN = { working: 0.4, busy: 3, failed: 15, offline: 5 };
let wanted;

export const figuresFor = (cards) => known.get(cards.join(""));

export function stopAsking() {
  wanted?.abort();
}

// Calls `report` with each state, until the figures come or another position is asked about.
export async function ask(address, cards, report) {
  stopAsking();
  const { signal } = (wanted = new AbortController());
  const played = cards.join("");
  while (!signal.aborted) {
    let answer = { state: "offline" };
    try {
      const response = await fetch(`${address}&cards=${played}`, { signal });
      if (response.status < 500) answer = response.ok ? await response.json() : { state: "changed" };
    } catch {
      // It stays "offline".
    }
    if (answer.tricks) known.set(played, answer.tricks);
    if (signal.aborted) return;
    report(answer.state);
    const seconds = SECONDS_BEFORE_ASKING_AGAIN[answer.state];
    if (!seconds) return;
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}
