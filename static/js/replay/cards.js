// How a card looks, and what a screen reader calls it.
export const SEATS = ["North", "East", "South", "West"];
const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const HONOURS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

const rankWords = (card) => HONOURS[card[1]] ?? card[1];
export const cardWords = (card) => `${rankWords(card)} of ${SUITS[card[0]][1]}`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const pip = (suit) => element("span", "pip", `${SUITS[suit][0]}\ufe0e`);

export function face(card, tag = "span") {
  return element(tag, `face of-${card[0].toLowerCase()}`, element("b", "", card[1].replace("T", "10")), pip(card[0]));
}

export function cardButton(card) {
  const button = face(card, "button");
  button.dataset.card = card;
  button.append(element("span", "worth"));
  return button;
}

export function holdings(hand, playable) {
  return Object.entries(SUITS).map(([suit, [, words]]) => {
    const cards = hand.filter((card) => card[0] === suit);
    const row = element("div", `suit-row of-${suit.toLowerCase()}`);
    if (cards.some((card) => playable.includes(card))) {
      row.append(...cards.map(cardButton));
    } else {
      row.append(pip(suit), ...cards.map((card) => face(card)));
      row.setAttribute("role", "img");
      row.setAttribute("aria-label", cards.length ? `${words}: ${cards.map(rankWords).join(", ")}` : `no ${words}`);
    }
    return row;
  });
}
