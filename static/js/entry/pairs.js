// Pairs, teams and players as they are typed, and the rule that each pair counts once on a board.

import { boards, setup } from "./boards.js";
import { cell, linesOf } from "./lines.js";
import { possibleScores } from "./possible.js";

const SIDES = { ns: "North-South", ew: "East-West" };
const areTeams = setup.entrant === "team";
const arePlayers = setup.entrant === "player";
const NOUN = setup.entrant[0].toUpperCase() + setup.entrant.slice(1);

/** Who a cell seats, as the session names them: a pair, a team or two players. None if it cannot be read. */
function namesIn(text, column) {
  if (arePlayers) return /^(\d+) ?[-–/+&] ?(\d+)$/.exec(text.trim())?.slice(1).map((number) => `${+number}`).sort() ?? [];
  const found = (areTeams ? /^(\d+)$/ : /^(\d+) ?(NS|EW)?$/).exec(text.trim().toUpperCase());
  return found ? [`${+found[1]}${setup.numberedApart ? (found[2] ?? column.toUpperCase()) : ""}`] : [];
}

const seated = (line, column) => namesIn(cell(line, column), column);
const pairsOf = (line) => Object.keys(SIDES).map((column) => seated(line, column));

/** A team plays a board once each way. In matches, a board's number may come again in another round. */
function seatsAgain(line, column, name, other) {
  if (setup.hasMatches && line.round && other.round && line.round !== other.round) return false;
  return (areTeams ? seated(other, column) : pairsOf(other).flat()).includes(name);
}

export const sharesAPair = (one, other) =>
  Object.keys(SIDES).some((column) => seated(one, column).some((name) => seatsAgain(one, column, name, other)));
export const hasSamePairs = (one, other) => pairsOf(one).join("|") === pairsOf(other).join("|");
export const counts = ({ text }) => Boolean(text) && text !== "NP";

/** As when the scorer takes the pairs to be filled in, and types only results. */
export function hasScoresForPairs(line, vulnerability) {
  const isScore = (number) => number > 0 && [number, -number].some((score) => possibleScores(vulnerability).has(score));
  if (line.saved || ![cell(line, "ns"), cell(line, "ew")].map(Number).every(isScore)) return false;
  const entered = [...boards.keys()].flatMap((number) => linesOf(number)).filter((other) => other.text);
  return !entered.some((other) => sharesAPair(line, other));
}

function unreadable(text, column) {
  if (!text) return `The ${SIDES[column]} ${arePlayers ? "players' numbers are" : `${setup.entrant}'s number is`} missing.`;
  return `“${text}” is not ${arePlayers ? "two players' numbers, such as 8-1" : `a ${setup.entrant} number`}.`;
}

/** The server checks too, but by then the scorer is lines further on. */
export function pairFault(line, counted) {
  const everybody = pairsOf(line).flat();
  const who = (name) => `${NOUN} ${setup.manySections ? setup.section : ""}${name}`;
  // Both tables of a match may have sat the same way. That is stored as it happened, for a ruling.
  const rivals = counted.filter((other) => !(areTeams && line.saved && hasSamePairs(line, other)));
  for (const column of Object.keys(SIDES)) {
    const names = seated(line, column);
    if (!names.length) return { column, message: unreadable(cell(line, column).trim(), column) };
    for (const name of names) {
      if (everybody.indexOf(name) !== everybody.lastIndexOf(name)) {
        return { column: "ew", message: `${who(name)} ${arePlayers ? "is on this line twice" : "cannot play against itself"}.` };
      }
      const twin = rivals.find((other) => seatsAgain(line, column, name, other));
      if (twin) {
        const where = `${arePlayers ? "there is already" : "it already has"} a result in ${twin.ns} v ${twin.ew}`;
        return { column, twin, message: `${who(name)} would be counted twice on board ${line.board}: ${where}.` };
      }
    }
  }
}
