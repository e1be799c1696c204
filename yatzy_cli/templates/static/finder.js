import "./actions.js";

const search = document.getElementById("search");
// Søren is found as soren and as soeren, and Åse as ase and as aase.
const SPELLINGS = [[/ø|oe/g, "o"], [/æ|ae|aa/g, "a"], [/ue/g, "u"], [/ß/g, "ss"], [/[^\p{L}\p{N}]/gu, ""]];
const plain = (text) => SPELLINGS.reduce((folded, [from, to]) => folded.replace(from, to), text.toLowerCase().normalize("NFD"));

function narrow() {
  const wanted = plain(search.value);
  for (const seat of document.querySelectorAll(".seats li")) {
    const [number, name] = seat.firstElementChild.children;
    seat.hidden = number.textContent !== wanted.replace(/^0+/, "") && !plain(name.textContent).includes(wanted);
  }
  document.getElementById("nobody").hidden = Boolean(document.querySelector(".seats li:not([hidden])"));
}

search.addEventListener("input", narrow);
document.addEventListener("refreshed", narrow);
narrow();
