// The play of the cards (Law 44), as in bridge/replay/position.py. Seats count from North, 0 to 3.
const RANKS = "23456789TJQKA";

function winnerOf(trick, strain) {
  const height = ({ card }) => RANKS.indexOf(card[1]) + (card[0] === strain ? 26 : card[0] === trick[0].card[0] ? 13 : 0);
  return trick.reduce((best, each) => (height(each) > height(best) ? each : best)).seat;
}

// The position after these cards, or after as many of them as are legal.
export function positionAfter({ hands: dealt, strain, declarer }, cards) {
  const at = { hands: [...dealt], turn: (declarer + 1) % 4, trick: [], last: [], won: 0, lost: 0, cards: [] };
  const legal = () => {
    const following = at.hands[at.turn].filter((card) => card[0] === at.trick[0]?.card[0]);
    return following.length ? following : at.hands[at.turn];
  };
  for (const card of cards) {
    if (!legal().includes(card)) break;
    at.cards.push(card);
    at.hands[at.turn] = at.hands[at.turn].filter((each) => each !== card);
    at.trick.push({ seat: at.turn, card });
    at.turn = (at.turn + 1) % 4;
    if (at.trick.length === 4) {
      at.turn = winnerOf(at.trick, strain);
      at[at.turn % 2 === declarer % 2 ? "won" : "lost"] += 1;
      [at.last, at.trick] = [at.trick, []];
    }
  }
  return { ...at, legal: legal(), isDeclaring: at.turn % 2 === declarer % 2 };
}
