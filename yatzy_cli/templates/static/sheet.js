// A paper sheet's form. What is typed is a draft, which this phone keeps by player until it is sent or dropped.
import { asGiven } from "./cards.js";
import { game } from "./keys.js";
import { changes } from "./queue.js";
import { isOnItsWay, send } from "./send.js";
import { say } from "./status.js";
import { forget, recall, remember } from "./storage.js";
import { onTaps } from "./taps.js";

const DRAFTS = `sheet ${game}`;
const url = `/api/games/${game}/result`;
const seats = () => [...document.querySelectorAll("#sheet fieldset")];
const numbersOf = (seat) => [...seat.querySelectorAll("[inputmode]")];
const tickOf = (seat) => seat.querySelector("[name=no_show]");
let hasLeftOvers = false;

function storedFor(seat) {
  const numbers = numbersOf(seat).map((input) => input.dataset.stored);
  return { numbers, isNoShow: tickOf(seat).dataset.stored === "1" };
}

function draftFor(seat) {
  const draft = recall(DRAFTS)?.[seat.dataset.player];
  const stored = storedFor(seat);
  if (!draft) return null;
  const isAsStored = draft.numbers.join() === stored.numbers.join() && draft.isNoShow === stored.isNoShow;
  return isAsStored ? null : draft;
}

function setDraft(seat, draft) {
  remember(DRAFTS, { ...recall(DRAFTS), [seat.dataset.player]: draft });
}

function drawSeat(seat) {
  const draft = draftFor(seat);
  const { numbers, isNoShow } = draft ?? storedFor(seat);
  const inputs = numbersOf(seat);
  inputs.forEach((input, position) => {
    if (input.value !== numbers[position]) input.value = numbers[position];
  });
  const columns = numbers.slice(0, -1);
  const hasColumns = columns.some(Boolean);
  for (const input of inputs.slice(0, -1)) input.required = hasColumns && !isNoShow;
  inputs.at(-1).required = !hasColumns && !isNoShow;
  inputs.at(-1).placeholder = hasColumns ? columns.reduce((sum, column) => sum + Number(column), 0) || "" : "";
  tickOf(seat).checked = isNoShow;
  seat.classList.toggle("no-show", isNoShow);
  seat.classList.toggle("draft", Boolean(draft));
  // While the sheet is on its way, a change to it would be neither sent nor kept.
  seat.disabled = isBeingSent();
}

function isBeingSent() {
  return changes().some((change) => change.url === url && isOnItsWay(change));
}

function draw() {
  seats().forEach(drawSeat);
  const leftOver = document.getElementById("left-over");
  const isOvertaken = (seat) => draftFor(seat) && draftFor(seat).over !== storedFor(seat).numbers.join();
  if (leftOver) leftOver.hidden = !seats().some(hasLeftOvers ? draftFor : isOvertaken);
}

function showSheet(isOpen) {
  if (isOpen) say("");
  hasLeftOvers = seats().some(draftFor);
  history.replaceState(null, "", location.pathname + (isOpen ? "?sheet" : ""));
  document.body.classList.toggle("typing", isOpen);
  draw();
  scrollTo(0, 0);
}

// A tick hides no numbers. Typing one means that the player has played after all.
function keepWhatIsTyped({ target }) {
  const seat = target.closest("#sheet fieldset");
  if (!seat) return;
  setDraft(seat, {
    over: storedFor(seat).numbers.join(),
    numbers: numbersOf(seat).map((input) => input.value),
    isNoShow: target === tickOf(seat) && target.checked,
  });
  draw();
}

function scoreOf(seat) {
  if (tickOf(seat).checked) return "-";
  const numbers = numbersOf(seat).map((input) => input.value);
  const columns = numbers.slice(0, -1).filter(Boolean).join(",");
  return [columns, numbers.at(-1)].filter(Boolean).join("=");
}

function sendSheet(event) {
  const form = event.target.closest("#sheet");
  if (!form) return;
  event.preventDefault();
  if (isBeingSent()) return;
  const scores = seats().map(scoreOf);
  const body = { scores, version: asGiven().version, replace: form.dataset.replace === "1" };
  send({ url, body, about: `${form.dataset.about}: ${scores.join(" ")}`, draft: DRAFTS, game });
}

onTaps({
  "open-sheet": () => showSheet(true),
  "close-sheet": () => showSheet(false),
  "drop-draft": (button) => {
    setDraft(button.closest("fieldset"), undefined);
    draw();
  },
  "drop-drafts": () => {
    forget(DRAFTS);
    draw();
  },
});
document.addEventListener("input", keepWhatIsTyped);
document.addEventListener("submit", sendSheet);
document.addEventListener("saved", ({ detail: change }) => {
  if (change.url === url) showSheet(false);
});
document.addEventListener("refreshed", draw);
document.addEventListener("queued", draw);
if (location.search === "?sheet") showSheet(true);
