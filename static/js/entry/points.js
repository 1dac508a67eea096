// What a contract scores (Law 77), as in scoring/bridge/points.py. The table's page loads this
// too, so it keeps to syntax that old phones read.

const ALL_CONTRACTS = [0, 1, 2].flatMap((doubles) =>
  [1, 2, 3, 4, 5, 6, 7].flatMap((level) =>
    ["C", "D", "H", "S", "NT"].map((strain) => ({ level, strain, doubles })),
  ),
);

function declarerScore({ level, strain, doubles }, tricks, vulnerable) {
  const extra = tricks - 6 - level;
  if (extra < 0) {
    if (!doubles) return extra * (vulnerable ? 100 : 50);
    const firstThree = vulnerable ? [200, 500, 800] : [100, 300, 500];
    return -doubles * (firstThree[Math.min(-extra, 3) - 1] + 300 * Math.max(-extra - 3, 0));
  }
  const perTrick = "CD".includes(strain) ? 20 : 30;
  const bid = (perTrick * level + (strain === "NT" ? 10 : 0)) * 2 ** doubles;
  const overtricks = extra * (doubles * (vulnerable ? 200 : 100) || perTrick);
  const game = bid < 100 ? 50 : vulnerable ? 500 : 300;
  const slam = (vulnerable ? { 6: 750, 7: 1500 } : { 6: 500, 7: 1000 })[level] || 0;
  return bid + overtricks + game + slam + 50 * doubles;
}

export function nsScore(contract, declarer, tricks, vulnerability) {
  const side = "NS".includes(declarer) ? "NS" : "EW";
  const vulnerable = vulnerability === "Both" || vulnerability === side;
  return (side === "NS" ? 1 : -1) * declarerScore(contract, tricks, vulnerable);
}

// Every contract, declaring side and number of tricks, the plainest first.
const PLAYS = ALL_CONTRACTS.flatMap((contract) =>
  ["N", "E"].flatMap((seat) => Array.from({ length: 14 }, (_, tricks) => [contract, seat, tricks])),
);
const possible = {};

export function possibleScores(vulnerability) {
  possible[vulnerability] = possible[vulnerability] || new Set([0, ...PLAYS.map((play) => nsScore(...play, vulnerability))]);
  return possible[vulnerability];
}

/** The true score of the plainest result that gives this one at the wrong vulnerability. */
export function atOtherVulnerability(score, vulnerability) {
  const other = { None: "Both", Both: "None", NS: "EW", EW: "NS" }[vulnerability];
  const play = PLAYS.find((play) => nsScore(...play, other) === score);
  return play && nsScore(...play, vulnerability);
}
