// The scorer's taps. What dice are worth is asked of the server.
import { fetchInTime, refresh } from "./live.js";
import { isBusy, isTooSoon, keepQuiet, say, send, withKey } from "./send.js";

const byId = (id) => document.getElementById(id);
const api = `/api/games/${document.body.dataset.game}`;
const slots = [...byId("tray").children];
const choices = JSON.parse(byId("values").dataset.choices);
let dice = [], offer = null, shown = { ...byId("live").dataset };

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
  // The version goes with the box as it was seen, so the entry can never land on a card that came later.
  const seen = { seat: Number(shown.seat), version: Number(shown.version), field, column: Number(column) };
  const write = async (value) => {
    dialog.close();
    if (await send(`${api}/boxes`, { ...seen, value })) setDice([]);
  };
  // The comma keeps a single die from being read as points.
  if (isOpen && dice.length === slots.length) return write(`${dice.join(",")},`);
  const choose = (value) => () => isTooSoon() || write(value);
  if (isTooSoon()) return;
  const values = choices[field].map(([text, value, hint]) =>
    button(text, text === "×" ? dialog.dataset.strike : hint, choose(value)));
  if (offer) values.unshift(button(offer.fields[field].shown, dice.join(""), choose(`${dice.join(",")},`)));
  byId("values-title").textContent = `${box.closest(".card").dataset.name}, ${label}`;
  dialog.querySelector(".choices").replaceChildren(...values);
  byId("empty").hidden = isOpen;
  byId("empty").onclick = choose("");
  dialog.showModal();
  keepQuiet(); // The second tap of a double one would land on a value.
}

async function share() {
  const link = await (await withKey(`${api}/link`)).json();
  if (link.error) return say("refused", link.error.message);
  byId("code").querySelector("img").src = link.image;
  byId("code").querySelector("p").textContent = link.url;
  byId("code").showModal();
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("button, .players a");
  if (!target || (isBusy() && !target.closest("dialog, form"))) return event.target.closest(".players") && event.preventDefault();
  if (target.matches(".players a")) {
    event.preventDefault();
    history.replaceState(null, "", target.href);
    refresh();
  } else if (target.matches("#faces button") && dice.length < slots.length) setDice([...dice, target.dataset.face]);
  else if (target.matches("#tray button")) setDice(dice.filter((_, at) => slots[at] !== target));
  else if (target.matches(".card button") && document.body.matches(".scorer")) tapBox(target);
  else if (target.id === "undo" && !isTooSoon()) send(`${api}/entries`, { text: "undo", version: Number(shown.version) });
  else if (target.id === "share") share();
});

document.addEventListener("refreshed", () => {
  const before = shown;
  shown = { ...byId("live").dataset };
  if (shown.version !== before.version) {
    const wasScoring = dice.length > 0 || byId("values").open;
    if (!isBusy()) say(wasScoring ? "changed" : "", shown.last);
    keepQuiet(1000); // Two who reach for Undo at once mean the same entry.
    byId("values").close();
    setDice([]); // They were thrown for the card as it was.
  }
  if (shown.seat !== before.seat) {
    document.querySelector(".players [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
    setDice([...dice]); // Each card has its own boxes for them.
  }
  document.body.classList.toggle("typing", Boolean(byId("sheet")?.open));
  showThrow();
});

// A tournament table's paper sheet.
function scoreOf(seat) {
  const columns = [...seat.querySelectorAll("[name=column]")].map((input) => input.value).filter(Boolean).join(",");
  return seat.elements.no_show.checked ? "-" : [columns, seat.elements.total.value].filter(Boolean).join("=");
}

function openSheet() {
  if (location.hash !== "#sheet" || !byId("sheet")) return;
  byId("sheet").open = true;
  byId("sheet").scrollIntoView();
  history.replaceState(null, "", location.pathname);
}

document.addEventListener("submit", async (event) => {
  const form = event.target.closest("#sheet form");
  if (!form) return;
  event.preventDefault();
  const scores = [...form.querySelectorAll("fieldset")].map(scoreOf);
  if (await send(`${api}/result`, { scores, version: Number(shown.version), replace: form.dataset.replace === "1" })) scrollTo(0, 0);
});
document.addEventListener("change", ({ target }) => {
  if (target.name === "no_show") target.closest("fieldset").elements.total.required = !target.checked;
});
document.addEventListener("toggle", ({ target }) => {
  if (target.id === "sheet") document.body.classList.toggle("typing", target.open);
}, true);
addEventListener("hashchange", openSheet);
openSheet();
showThrow();
if (!isBusy()) byId("status").textContent = shown.last || byId("faces").getAttribute("aria-label");
