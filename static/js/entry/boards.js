// The section's boards, held twice: as the server has them, and as this scorer knows them.
//
// A scorer's eyes are on the paper, so keys act on the known lines alone. Those change when the
// scorer saves a line or takes a board in, and never because something arrived.

export const setup = JSON.parse(document.getElementById("entry-setup").textContent);
export const boards = new Map();
const known = new Map(); // by board number, then by the line's id

const samePairs = (one, other) => one.ns === other?.ns && one.ew === other.ew;
const isUnplayed = ({ text, ruling }) => (text ? /^(A|NP)/.test(text) : Boolean(ruling));
export const isSame = (one, other) => samePairs(one, other) && one.text === other.text && one.ruling === other.ruling;
export const latestLines = (number) => new Map(boards.get(number)?.lines.map((line) => [line.id, line]));
export const knownLines = (number) => known.get(number) ?? new Map();
export const knownNumbers = () => [...known.keys()].sort((a, b) => a - b);

export function takeIn(number) {
  if (boards.has(number)) known.set(number, latestLines(number));
  else known.delete(number);
}

export function takeInLine(number, id) {
  const line = latestLines(number).get(id);
  if (line) knownLines(number).set(id, line);
  else knownLines(number).delete(id);
}

export function receive(board) {
  boards.set(board.number, board);
  if (!known.has(board.number)) takeIn(board.number);
  const lines = knownLines(board.number);
  // Where only the matchpoints moved, no key means anything new.
  for (const line of board.lines) if (isSame(line, lines.get(line.id))) lines.set(line.id, line);
}

/** Whether who played the board has changed, as after a repair, so that the known lines no longer match the paper. */
export function isRearranged(number) {
  const [mine, latest] = [knownLines(number), latestLines(number)];
  if (setup.hasMovement && mine.size !== latest.size) return true;
  const differs = (line, now) => !samePairs(line, now) || isUnplayed(line) !== isUnplayed(now);
  return [...mine.values()].some((line) => differs(line, latest.get(line.id)));
}

setup.boards.forEach(receive);
