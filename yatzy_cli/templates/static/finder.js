// Narrows the list of players to those whose name has each of the typed words, or whose number was typed.
import "./actions.js";

const search = document.getElementById("search");
// Søren is found as soren and as soeren, and Åse as ase and as aase.
const SPELLINGS = [
  [/[^\p{L}\p{N}]/gu, ""],
  [/ø|oe/g, "o"],
  [/æ|ae|aa/g, "a"],
  [/ue/g, "u"],
  [/ß/g, "ss"],
];

function plain(text) {
  return SPELLINGS.reduce((folded, [from, to]) => folded.replace(from, to), text.toLowerCase().normalize("NFD"));
}

function narrow() {
  const words = search.value.split(/\s+/).map(plain);
  const typedNumber = plain(search.value).replace(/^0+/, "");
  for (const seat of document.querySelectorAll(".seats li")) {
    const [number, name] = seat.firstElementChild.children;
    const hasEveryWord = words.every((word) => plain(name.textContent).includes(word));
    seat.hidden = !hasEveryWord && number.textContent !== typedNumber;
  }
  document.getElementById("nobody").hidden = Boolean(document.querySelector(".seats li:not([hidden])"));
}

search.addEventListener("input", narrow);
document.addEventListener("refreshed", narrow);
narrow();
