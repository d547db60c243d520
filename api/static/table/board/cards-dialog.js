// How the cards look, which the browser remembers, and what the marks on them mean.

import { recall, remember } from "../client/storage.js";
import { card, fan } from "../ui/card.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkbox, field } from "../ui/fields.js";

// Each is a class of the whole page.
const STYLES = [
  ["four-colours", "Four colours", "Diamonds are blue, and clubs green."],
  ["large-cards", "Larger cards"],
];
const MARKS = [
  ["fits", "A gold bar: the card can go on the table, with any that you have picked."],
  ["new", "A yellow card: you have just drawn it."],
  ["wild", "A purple card with a star: it is wild in this deal."],
  ["melded", "A green bar, where melds stay in the hand: the card is in one of your best."],
  [null, "A gold number: the deadwood that you keep if you end the deal with the card.", 8],
];

const applyStyle = (name) => document.documentElement.classList.toggle(name, isChosen(name));
const isChosen = (name) => recall(name) === true;
for (const [name] of STYLES) applyStyle(name);

export const cardsButton = () => h("button.quiet", { onclick: showCards }, "Cards");

function showCards() {
  openDialog("Cards", [
    h("div.sample", fan(["AC", "KD", "QS", "JH"])),
    h("div.fields", STYLES.map(styleField)),
    h("h3", "Your hand"),
    h(
      "p",
      "Drag cards to arrange them, or to a pile or a meld to play them. Or pick them, and use the ",
      "buttons. On a keyboard, Shift with ← or → moves cards, and G groups them.",
    ),
    h("ul.marks", MARKS.map(mark)),
  ]);
}

function styleField([name, label, hint]) {
  const box = checkbox(name, isChosen(name));
  box.onchange = () => {
    remember(name, box.checked);
    applyStyle(name);
  };
  return field(label, box, hint);
}

function mark([style, meaning, deadwood]) {
  const sample = [card("8S"), deadwood && h("span.leaves", deadwood)];
  sample[0].classList.toggle("wild", style === "wild");
  return h("li", h("span.slot", { class: style, "aria-hidden": true }, sample), meaning);
}
