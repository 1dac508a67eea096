// The scores that some contract gives.

import { nsScore } from "./points.js";

const ALL_CONTRACTS = [0, 1, 2].flatMap((doubles) =>
  [1, 2, 3, 4, 5, 6, 7].flatMap((level) =>
    ["C", "D", "H", "S", "NT"].map((strain) => ({ level, strain, doubles })),
  ),
);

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
