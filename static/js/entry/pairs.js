// Pair numbers as they are typed, and the rule that a pair counts once on a board.

import { boards, setup } from "./boards.js";
import { cell, linesOf } from "./lines.js";
import { possibleScores } from "./points.js";

const SIDES = { ns: "North-South", ew: "East-West" };

/** The pair as the session names it, or nothing if the text is no pair number. */
function pairName(text, column) {
  const found = /^(\d+) ?(NS|EW)?$/.exec(text.trim().toUpperCase());
  return found && `${+found[1]}${setup.numberedApart ? (found[2] ?? column.toUpperCase()) : ""}`;
}

export const pairsOf = (line) => Object.keys(SIDES).map((column) => pairName(cell(line, column), column));
export const sharesAPair = (one, other) => pairsOf(one).some((name) => name && pairsOf(other).includes(name));
export const hasSamePairs = (one, other) => pairsOf(one).join() === pairsOf(other).join();
export const counts = ({ text }) => Boolean(text) && text !== "NP";

/** As when the scorer takes the pairs to be filled in, and types only results. */
export function hasScoresForPairs(line, vulnerability) {
  const isScore = (number) => number > 0 && [number, -number].some((score) => possibleScores(vulnerability).has(score));
  if (line.saved || ![cell(line, "ns"), cell(line, "ew")].map(Number).every(isScore)) return false;
  const entered = [...boards.keys()].flatMap((number) => linesOf(number)).filter((other) => other.text);
  return !entered.some((other) => sharesAPair(line, other));
}

/** The server checks too, but by then the scorer is lines further on. */
export function pairFault(line, counted) {
  const names = pairsOf(line);
  const section = setup.manySections ? setup.section : "";
  for (const [index, column] of Object.keys(SIDES).entries()) {
    const [text, name] = [cell(line, column).trim(), names[index]];
    if (!name) return { column, message: text ? `“${text}” is not a pair number.` : `The ${SIDES[column]} pair's number is missing.` };
    if (names[0] === names[1]) return { column: "ew", message: `Pair ${section}${name} cannot play against itself.` };
    const twin = counted.find((other) => pairsOf(other).includes(name));
    if (twin) {
      const where = `it already has a result in ${twin.ns} v ${twin.ew}`;
      return { column, twin, message: `Pair ${section}${name} would be counted twice on board ${line.board}: ${where}.` };
    }
  }
}
