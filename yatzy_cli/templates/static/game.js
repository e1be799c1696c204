// The scorer's taps. What dice are worth is asked of the server.
import "./actions.js";
import { game } from "./keys.js";
import { fetchInTime, refresh } from "./live.js";
import { goTo, isBusy, isTooSoon, keepQuiet, say, send } from "./send.js";
import "./sheet.js";

const byId = (id) => document.getElementById(id);
const api = `/api/games/${game}`;
const slots = [...byId("tray").children];
const choices = JSON.parse(byId("values").dataset.choices);
let dice = [], offer = null, shown = { ...byId("live").dataset };
let coming = null; // while another player's card is fetched: their seat, and the box that was tapped meanwhile

function showThrow() {
  slots.forEach((slot, at) => {
    slot.disabled = !dice[at];
    slot.setAttribute("aria-label", dice[at] ?? slot.dataset.empty);
    if (dice[at]) slot.dataset.face = dice[at]; else delete slot.dataset.face;
  });
  for (const box of document.querySelectorAll(".card .open")) {
    const inField = offer?.fields[box.dataset.field];
    const gives = inField?.columns.includes(Number(box.dataset.column)) ? inField : null;
    box.unfilled ??= box.getAttribute("aria-label");
    box.textContent = gives?.shown ?? "";
    box.setAttribute("aria-label", gives ? `${box.unfilled}, ${gives.shown}?` : box.unfilled);
    box.classList.toggle("offer", Boolean(gives));
    box.classList.toggle("nothing", gives?.points === 0);
  }
  byId("undo").disabled = !shown.last;
  if (byId("hint")) byId("hint").disabled = dice.length < slots.length;
}

function showWhose() {
  const own = document.querySelector(".players [aria-current]");
  if (own) own.parentElement.scrollLeft = own.offsetLeft - (own.parentElement.clientWidth - own.clientWidth) / 2;
}

async function setDice(faces) {
  dice = faces;
  offer = null;
  showThrow();
  while (dice === faces && faces.length === slots.length && !offer) {
    const found = await fetchInTime(`${api}/points?dice=${faces.join("")}&seat=${shown.seat}`, {}, 3000)
      .then((answer) => answer.json()).catch(() => null);
    if (dice === faces && found?.fields) offer = found;
    else await new Promise((resume) => setTimeout(resume, 1000));
    showThrow();
  }
}

function button(text, hint, action) {
  const made = document.createElement("button");
  made.append(text, Object.assign(document.createElement("small"), { textContent: hint }));
  made.onclick = action;
  return made;
}

function tapBox(box) {
  const { field, column, label } = box.dataset, dialog = byId("values"), isOpen = box.classList.contains("open");
  const { name } = box.closest(".card").dataset;
  // The version goes with the box as it was seen, so the entry can never land on a card that came later.
  const seen = { seat: Number(shown.seat), version: Number(shown.version), field, column: Number(column) };
  const write = async (value) => {
    dialog.close();
    if (await send(`${api}/boxes`, { ...seen, value }, `${name}, ${label}`)) setDice([]);
  };
  // The comma keeps a single die from being read as points.
  if (isOpen && dice.length === slots.length) return write(`${dice.join(",")},`);
  const choose = (value) => () => isTooSoon() || write(value);
  if (isTooSoon()) return;
  const values = choices[field].map(([text, value, hint]) =>
    button(text, text === "×" ? dialog.dataset.strike : hint, choose(value)));
  if (offer?.fields[field]) values.unshift(button(offer.fields[field].shown, dice.join(""), choose(`${dice.join(",")},`)));
  byId("values-title").textContent = `${name}, ${label}`;
  dialog.querySelector(".choices").replaceChildren(...values);
  byId("empty").hidden = isOpen;
  byId("empty").onclick = choose("");
  dialog.showModal();
  keepQuiet(); // The second tap of a double one would land on a value.
}

async function share() {
  const link = await fetchInTime(`${api}/link`).then((answer) => answer.json()).catch(() => null);
  if (!link) return say("offline");
  if (link.error) return say("refused", link.error.message);
  byId("code").querySelector("img").src = link.image;
  byId("code").showModal();
}

async function hint(throwsLeft) {
  const dialog = byId("advice"), asked = dialog.asked = `${api}/hint?dice=${dice.join("")}&seat=${shown.seat}&throws_left=${throwsLeft}`;
  for (const each of dialog.querySelectorAll("[data-throws]")) each.classList.toggle("primary", each.dataset.throws === throwsLeft);
  dialog.querySelector(".lines").textContent = "…";
  if (!dialog.open) dialog.showModal();
  while (dialog.open && dialog.asked === asked) {
    const found = await fetchInTime(asked).then((answer) => answer.json()).catch(() => null);
    if (dialog.asked !== asked) return;
    dialog.querySelector(".lines").textContent = found?.lines?.join("\n") ?? found?.error.message ?? byId("status").dataset.offline;
    if (found?.ready !== false) return;
  }
}

// With no seat in the address, the card follows the turn.
function showCard(link) {
  coming = link.dataset.seat === shown.seat ? null : { seat: link.dataset.seat };
  document.body.classList.toggle("coming", Boolean(coming));
  history.replaceState(null, "", location.pathname + link.search + location.hash);
  refresh();
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("button, a[data-seat]");
  if (target?.matches("a")) event.preventDefault();
  if (!target || (isBusy() && !target.closest("dialog, form"))) return;
  if (target.matches("a")) showCard(target);
  else if (target.matches("#faces button") && dice.length < slots.length) setDice([...dice, target.dataset.face]);
  else if (target.matches("#tray button")) setDice(dice.filter((_, at) => slots[at] !== target));
  else if (target.matches(".card [data-field]") && coming) coming.box = target.dataset;
  else if (target.matches(".card [data-field]") && document.body.matches(".scorer")) tapBox(target);
  else if (target.id === "undo" && !isTooSoon()) send(`${api}/entries`, { text: "undo", version: Number(shown.version) }, target.textContent);
  else if (target.id === "share") share();
  else if (target.dataset.throws) hint(target.dataset.throws);
});

document.addEventListener("saved", ({ detail }) => {
  if (detail.url === `${api}/boxes` || detail.url === `${api}/entries`) history.replaceState(null, "", location.pathname + location.hash);
});

document.addEventListener("refreshed", () => {
  const before = shown, awaited = coming;
  shown = { ...byId("live").dataset };
  if (shown.rematch && shown.rematch !== before.rematch && !isBusy()) return goTo(`/games/${shown.rematch}`);
  if (shown.version !== before.version) {
    const wasScoring = dice.length > 0 || byId("values").open;
    if (!isBusy()) say(wasScoring ? "changed" : "", shown.news);
    keepQuiet(1000); // Two who reach for Undo at once mean the same entry.
    byId("values").close();
    byId("advice")?.close();
    setDice([]); // They were thrown for the card as it was.
    coming = null;
  }
  if (shown.seat !== before.seat) {
    showWhose();
    setDice([...dice]); // Each card has its own boxes for them.
  }
  if (coming && coming.seat === shown.seat) {
    coming = null;
    if (awaited.box) tapBox(document.querySelector(`[data-field="${awaited.box.field}"][data-column="${awaited.box.column}"]`));
  }
  document.body.classList.toggle("coming", Boolean(coming));
  showThrow();
});

showThrow();
showWhose();
if (!byId("status").textContent) byId("status").textContent = shown.news || byId("faces").getAttribute("aria-label");
