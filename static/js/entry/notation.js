// What a scorer types on one line: scoring/bridge/notation.py in JavaScript. A test holds the two
// equal, so change both together.

import { nsScore } from "./points.js";
import { atOtherVulnerability, possibleScores } from "./possible.js";

const HIGHEST_SCORE = 7600;
const LETTERS = Object.fromEntries([..."♠♥♦♣♤♡♢♧−–—“”*×,"].map((mark, i) => [mark, 'SHDCSHDC---""XX '[i]]));
const SIGNS = { "+": 60, "=": 50, "-": 40 };
const CLAUSES = { None: "neither side is", Both: "both sides are", NS: "only North-South are", EW: "only East-West are" };
const CONTRACT = "[1-7] ?(?:NT?|[CDHS])(?: ?XX?)?";
const OUTCOME = "=|[-+](?: ?1?[0-9])?|1?[0-9]";
const LEAD = "[SHDC](?:10|[AKQJT2-9])|(?:10|[AKQJT2-9])[SHDC]";
const PLAY = new RegExp(
  `^(?:(?<contract>${CONTRACT}) ?(?:(?<early>${OUTCOME}) ?)?)?(?:BY )?(?<seat>[NESW])` +
    `(?: ?(?<late>${OUTCOME}))?(?: (?<lead>${LEAD}))?` +
    `(?: (?<score>[-+]?[0-9]{2,4}|[0-9]{2,4}-|[-+]0))?(?: (?<lastLead>${LEAD}))?$`,
);
const NO_DECLARER = new RegExp(`^${CONTRACT}(?: ?(?:${OUTCOME}))?(?: (?:${LEAD}))?$`);

// As bridge/refusal.py clips a quotation.
const quoted = (text) => `“${[...text].length < 130 ? text : `${[...text].slice(0, 60).join("")}…`}”`;
const withSign = (number) => (number < 0 ? `${number}` : `+${number}`);
const signed = (figure) => Number(figure.replace(/[-+]/, "")) * (figure.includes("-") ? -1 : 1) || 0;
const scoreWords = (score) => (score ? `${score > 0 ? "NS" : "EW"} ${Math.abs(score)}` : "0");
const contractText = ({ level, strain, doubles }) => level + strain + "x".repeat(doubles);
const outcomeText = ({ level }, tricks) => (tricks === level + 6 ? "=" : withSign(tricks - level - 6));
const playText = (contract, declarer, tricks, lead) =>
  `${contractText(contract)}${outcomeText(contract, tricks)} ${declarer} ${lead}`.trim();
const choice = (key, label, text) => ({ key, label, text: `${text}` });
const yes = (score, text = score) => choice("Y", `Yes, ${scoreWords(score)}`, text);
const keep = (score, text = score) => choice("K", `Keep ${scoreWords(score)}`, text);
const tooHigh = (score) =>
  Math.abs(score) > HIGHEST_SCORE && { refusal: `${Math.abs(score)} is beyond the highest score in bridge, ${HIGHEST_SCORE}.` };

export const contractWords = ({ contract, declarer, tricks }) =>
  `${contractText(contract)}${outcomeText(contract, tricks)} by ${declarer}`;

/** Returns {refusal}, {question, choices}, or a reading, whose `text` is canonical. */
export function read(typed, context) {
  const letters = typed.replace(/[\ufe0e\ufe0f]/g, "").replace(/./g, (mark) => LETTERS[mark] ?? mark);
  let text = letters.toUpperCase().replace(/\s+/g, " ").trim();
  const insists = text.length > 1 && text.endsWith("!");
  if (insists) text = text.slice(0, -1).trim();
  const compact = text.replaceAll(" ", "");
  if (text === "" || text === '"') {
    const above = lineAbove(context);
    if (!above) return { refusal: "There is no result on the line above to repeat." };
    return { ...(above.contract ? played({ ...above, lead: "" }, context) : above), ditto: true };
  }
  if (["P", "PASS", "PASSED", "PASSEDOUT"].includes(compact)) return { text: "P", score: 0 };
  if (["NP", "NOTPLAYED"].includes(compact)) return { text: "NP" };
  if (text.startsWith("A")) return readAverage(compact);
  if (/^([-+]? ?[0-9]{1,9}|[0-9]{1,9} ?-)$/.test(text)) return readScore(signed(compact), context, insists);
  const found = PLAY.exec(text)?.groups;
  if (found && !(found.early && found.late) && !(found.lead && found.lastLead)) {
    return readPlay(found, context, insists);
  }
  if (NO_DECLARER.test(text)) {
    return { refusal: `${quoted(text)} has no declarer. Add N, E, S or W, as in 4S N or 3NT+1 S.` };
  }
  return { refusal: `${quoted(text)} is not a result. Type a score like 430 or 50-, or a contract like 3NN+1.` };
}

function lineAbove({ above, board, vulnerability }) {
  const reading = above && read(above, { board, vulnerability });
  return reading?.text ? reading : null;
}

function readAverage(compact) {
  const found = /^A(?:V[EG]?|VERAGE)?(?:([-+=])\/?A?([-+=])|([0-9]{2}|100)[-/]?([0-9]{2}|100)|=)?$/.exec(compact);
  if (!found) return { refusal: `${quoted(compact)} is not an average. Give both sides, like A, A+- or A6040.` };
  const average = found[3] ? [+found[3], +found[4]] : [SIGNS[found[1] ?? "="], SIGNS[found[2] ?? "="]];
  const digits = average.map((percent) => `${percent}`.padStart(2, "0")).join("");
  return { text: digits === "5050" ? "A" : `A${digits}`, average };
}

function readScore(figure, { board, vulnerability, lastZero }, insists) {
  const possible = possibleScores(vulnerability);
  const score = lastZero && !insists ? figure * 10 : figure;
  if (score !== figure && Math.abs(score) >= 1000) {
    const adds = `With the last zero left off, ${Math.abs(figure)} means ${Math.abs(score)}`;
    if (possible.has(score)) {
      const choices = possible.has(figure) ? [yes(score), keep(figure)] : [yes(score)];
      return { question: `${adds}. Is that right?`, choices };
    }
    if (tooHigh(score) && possible.has(figure)) {
      return { question: `${adds}, which is too high. ${Math.abs(figure)}?`, choices: [yes(figure)] };
    }
  }
  if (tooHigh(score)) return tooHigh(score);
  if (possible.has(score)) return { text: score ? `${score}` : "P", score };
  if (insists) return { text: `${score}!`, score };

  const likely = [figure, atOtherVulnerability(score, vulnerability), score * 10].find((guess) => possible.has(guess));
  const choices = likely ? [yes(likely)] : [];
  if (possible.has(-score)) choices.push(choice("O", `Other column, ${scoreWords(-score)}`, -score));
  const whose = possible.has(-score) ? ` by ${score > 0 ? "NS" : "EW"}` : "";
  return {
    question:
      `${Math.abs(score)} can't be scored${whose} on board ${board}, where ${CLAUSES[vulnerability]} vulnerable.` +
      (likely ? ` ${Math.abs(likely)}?` : ""),
    choices: [...choices, keep(score, `${score}!`)],
  };
}

function parseContract(text) {
  const [, level, strain, doubles] = /(.)(NT?|.)(X*)/.exec(text.replaceAll(" ", ""));
  return { level: +level, strain: strain === "N" ? "NT" : strain, doubles: doubles.length };
}

function parseCard(text) {
  const card = text.replace("10", "T");
  return "SHDC".includes(card[0]) ? card : card[1] + card[0];
}

function played(play, { vulnerability }) {
  const { contract, declarer, tricks, lead, score } = play;
  const text = playText(contract, declarer, tricks, lead);
  const agrees = score === nsScore(contract, declarer, tricks, vulnerability);
  return { ...play, text: agrees ? text : `${text} ${withSign(score)}!` };
}

function readPlay(found, context, insists) {
  const contract = found.contract ? parseContract(found.contract) : lineAbove(context)?.contract;
  if (!contract) return { refusal: "There is no contract on the line above. Type it in full, like 3NN+1." };
  const declarer = found.seat;
  const figure = found.score ?? "";
  const card = found.lead ?? found.lastLead;
  const lead = card ? parseCard(card) : "";
  const outcome = (found.early ?? found.late ?? "=").replace(" ", "");

  let tricks = Number(outcome);
  if (/^\d+$/.test(outcome)) {
    const twoReadings = contract.level <= tricks && tricks <= 7;
    if (twoReadings && context.trickNotation === "making") tricks += 6;
    else if (twoReadings && context.trickNotation !== "total") {
      return tricksOrMaking(contract, declarer, tricks, `${lead} ${figure}${insists ? "!" : ""}`.trim());
    }
  } else {
    tricks = contract.level + 6 + ({ "=": 0, "+": 1, "-": -1 }[outcome] ?? tricks);
  }
  if (tricks < 0 || tricks > 13) {
    return { refusal: `That gives ${contractText(contract)} ${tricks} tricks. Declarer takes from 0 to 13.` };
  }

  const due = nsScore(contract, declarer, tricks, context.vulnerability);
  // With no sign, the figure is in the column that the contract puts it in.
  const score = figure ? signed(figure) * (/^\d+$/.test(figure) && due < 0 ? -1 : 1) || 0 : due;
  if (tooHigh(score)) return tooHigh(score);
  const reading = played({ contract, declarer, tricks, lead, score }, context);
  if (score === due || insists) return reading;
  return {
    question: `${contractWords(reading)} makes ${scoreWords(due)}, not ${scoreWords(score)}.`,
    choices: [yes(due, playText(contract, declarer, tricks, lead)), keep(score, reading.text)],
  };
}

function tricksOrMaking(contract, declarer, count, rest) {
  const meaning = (key, words, tricks) =>
    choice(key, `${words}: ${contractText(contract)}${outcomeText(contract, tricks)}`, playText(contract, declarer, tricks, rest));
  return {
    question: `Is ${count} the tricks taken, or “making ${count}”?`,
    choices: [meaning("T", "Tricks taken", count), meaning("M", `Making ${count}`, count + 6)],
  };
}
