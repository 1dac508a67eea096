// Contracts, scores and boards as players say them.

import { nsScore } from "../../entry/points.js";
import { el } from "./dom.js";

export const SEATS = { N: "North", E: "East", S: "South", W: "West" };
export const SIDES = { ns: "North-South", ew: "East-West" };
export const SUITS = { C: "Clubs", D: "Diamonds", H: "Hearts", S: "Spades", NT: "No trumps" };
// The selector stops a phone from drawing a suit as an emoji.
const SYMBOLS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e", NT: "NT" };
const VULNERABLE = { None: "Nobody", Both: "Both", NS: "N-S", EW: "E-W" };

export const suit = (strain) => el("DH".includes(strain) ? "span.red" : "span", SYMBOLS[strain]);
export const card = (lead) => [suit(lead[0]), lead[1].replace("T", "10")];
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const signed = (extra) => (extra > 0 ? `+${extra}` : extra ? `−${-extra}` : "=");
export const markings = ({ dealer, vulnerable }) => [
  `Dealer ${SEATS[dealer]}`,
  el(vulnerable === "None" ? "b" : "b.red", el("br"), `${VULNERABLE[vulnerable]} vulnerable`),
];

export function parse(contract) {
  const found = /^([1-7])(NT|[CDHS])(X*)$/.exec((contract || "").toUpperCase());
  return found && { level: +found[1], strain: found[2], doubles: found[3].length };
}

export const scoreOf = ({ contract, by, tricks }, vulnerable) =>
  parse(contract) ? nsScore(parse(contract), by, tricks, vulnerable) : 0;
export const scoreWords = (score) => (score ? `${SIDES[score > 0 ? "ns" : "ew"]} ${Math.abs(score)}` : "No score");

export function playWords({ contract, by, tricks }) {
  const bid = parse(contract);
  if (!bid) return contract === "PASS" ? "Passed out" : "";
  const down = bid.level + 6 - tricks;
  const outcome = down > 0 ? `down ${down}` : `made ${tricks}`;
  return [`${bid.level}`, suit(bid.strain), `${["", " doubled", " redoubled"][bid.doubles]} by ${SEATS[by]}, ${outcome}`];
}

export function shortWords({ contract, by, tricks }) {
  const bid = parse(contract);
  if (!bid) return contract === "PASS" ? "Passed out" : "";
  return [`${bid.level}`, suit(bid.strain), `${"x".repeat(bid.doubles)}${signed(tricks - 6 - bid.level)} by ${by}`];
}
