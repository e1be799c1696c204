// A paper sheet's form. What is typed is kept by player, through a reload and a change of seats, until it is saved.
import { game } from "./keys.js";
import { isBusy, send } from "./send.js";
import { recall, remember } from "./storage.js";

const DRAFT = `sheet ${game}`, url = `/api/games/${game}/result`;
const sheet = () => document.getElementById("sheet");
const draft = () => JSON.parse(recall(DRAFT) ?? "{}");
const numbersOf = (seat) => [...seat.querySelectorAll("[inputmode]")];

function scoreOf(seat) {
  const columns = [...seat.querySelectorAll("[name=column]")].map((input) => input.value).filter(Boolean).join(",");
  return seat.elements.no_show.checked ? "-" : [columns, seat.elements.total.value].filter(Boolean).join("=");
}

function showDraft() {
  for (const seat of sheet()?.querySelectorAll("fieldset") ?? []) {
    const typed = draft()[seat.dataset.player];
    if (typed?.known === seat.dataset.known) { // Otherwise a result has come in since it was typed.
      numbersOf(seat).forEach((input, at) => { if (input.value !== typed.numbers[at]) input.value = typed.numbers[at] ?? ""; });
      seat.elements.no_show.checked = typed.isNoShow;
    }
    seat.elements.total.required = !seat.elements.no_show.checked;
  }
  document.body.classList.toggle("typing", Boolean(sheet()?.open));
}

function open() {
  sheet()?.setAttribute("open", "");
  showDraft();
  sheet()?.scrollIntoView();
}

// Whoever has numbers has played, so a tick and numbers never stand together.
document.addEventListener("input", ({ target }) => {
  const seat = target.closest("#sheet fieldset");
  if (!seat) return;
  const isNoShow = target.name === "no_show" && target.checked;
  remember(DRAFT, JSON.stringify({ ...draft(), [seat.dataset.player]: { isNoShow, known: seat.dataset.known, numbers: numbersOf(seat).map((input) => isNoShow ? "" : input.value) } }));
  showDraft();
});
// While a sheet is on its way, a change to it would be neither sent nor kept.
for (const kind of ["beforeinput", "click"]) {
  document.addEventListener(kind, (event) => { if (isBusy() && event.target.matches("#sheet input")) event.preventDefault(); });
}
document.addEventListener("submit", async (event) => {
  const form = event.target.closest("#sheet form");
  if (!form) return;
  event.preventDefault();
  const scores = [...form.querySelectorAll("fieldset")].map(scoreOf), version = Number(document.getElementById("live").dataset.version);
  if (await send(url, { scores, version, replace: form.dataset.replace === "1" }, scores.join(" "))) scrollTo(0, 0);
});
document.addEventListener("saved", ({ detail }) => {
  if (detail.url === url) sheet()?.removeAttribute("open");
});
document.addEventListener("click", ({ target }) => { if (target.id === "to-sheet") open(); });
document.addEventListener("toggle", showDraft, true);
document.addEventListener("refreshed", showDraft);
if (location.search === "?sheet" || location.hash === "#sheet" || recall(DRAFT)) open();
