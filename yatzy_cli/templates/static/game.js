// The scorer's taps. An entry is made at the tap, from the name, box and dice that are on the screen.
import "./actions.js";
import "./sheet.js";
import { asGiven, boxesOf, cardAt, dropWhatIsShown, nextSeat, pending, readGame } from "./cards.js";
import { chooseValue, closeDialogs, isChoosing, share, showHint } from "./choosing.js";
import { game } from "./keys.js";
import { send, withdraw } from "./send.js";
import { say, text, warn } from "./status.js";
import { ignoreTapsForAMoment, onTaps } from "./taps.js";
import { addDie, clearDice, drawDice, isWhole, offerFor, takeDie, thrown } from "./throw.js";

const api = `/api/games/${game}`;
const byId = (id) => document.getElementById(id);
let chosenSeat = null; // With none, the card follows the turn.
let isOwnNewsComing = false;
let onScreen = null; // This has the card's `seat`, `player` and `name`, and how many of its boxes are `filled`.

function seatToShow() {
  // A card stays while a turn is being entered on it.
  const busySeat = thrown().length > 0 || isChoosing() ? onScreen?.seat : null;
  return [chosenSeat, busySeat, nextSeat(), onScreen?.seat].find(cardAt) ?? asGiven().cards[0].seat;
}

function drawPlayers(seat, next) {
  for (const button of byId("players").children) {
    button.setAttribute("aria-current", Number(button.dataset.seat) === seat);
    button.classList.toggle("next", Number(button.dataset.seat) === next);
  }
  const owner = document.querySelector(".owner");
  const isOutOfTurn = next !== null && next !== seat;
  owner.classList.toggle("out-of-turn", isOutOfTurn);
  owner.querySelector("b").textContent = cardAt(seat).heading;
  owner.querySelector("button").hidden = !isOutOfTurn;
  owner.querySelector("button span").textContent = cardAt(next)?.name;
}

function drawBox(button, { text, isWaiting }, offer, isLast) {
  const isOffered = !text && offer?.columns.includes(Number(button.dataset.column));
  const label = `${button.dataset.label}: ${text || byId("card").dataset.empty}`;
  button.textContent = isOffered ? offer.shown : text;
  button.setAttribute("aria-label", isOffered ? `${label}, ${offer.shown}?` : label);
  button.className = text ? "filled" : "open";
  button.classList.toggle("waiting", isWaiting);
  button.classList.toggle("last", isLast);
  button.classList.toggle("offer", Boolean(isOffered));
  button.classList.toggle("nothing", Boolean(isOffered) && offer.points === 0);
}

function countFilled(seat) {
  const boxAt = boxesOf(seat);
  const turns = [...document.querySelectorAll("#card [data-turn]")];
  return turns.filter(({ dataset }) => boxAt(dataset.field, dataset.column).text).length;
}

function drawCard() {
  const seat = seatToShow();
  const boxAt = boxesOf(seat);
  const offers = offerFor(seat);
  const last = pending().length > 0 ? null : asGiven().last?.join(" ");
  for (const cell of byId("card").querySelectorAll("[data-field]")) {
    const { field, column } = cell.dataset;
    const box = boxAt(field, column);
    if (cell.matches("button")) drawBox(cell, box, offers?.[field], last === `${seat} ${field} ${column}`);
    else cell.textContent = box.text;
  }
  drawPlayers(seat, nextSeat());
  const { player, name } = cardAt(seat);
  onScreen = { seat, player, name, filled: countFilled(seat) };
}

function draw() {
  drawDice();
  if (byId("card")) drawCard();
  if (byId("hint")) byId("hint").disabled = !isWhole();
  byId("undo").disabled = !changeToTakeBack() && !canUndoOnTheServer();
}

function tapBox(button) {
  const { field, label } = button.dataset;
  const column = Number(button.dataset.column);
  const { seat, player, name, filled } = onScreen;
  const { text: held, isWaiting } = boxesOf(seat)(field, column);
  const offer = offerFor(seat)?.[field];
  const dice = thrown().join("");
  const asDice = `${thrown().join(",")},`; // The commas keep the dice from being read as points.

  const own = pending()
    .filter((change) => change.box?.seat === seat)
    .map((change) => change.id);
  const seen = { player, filled, held, entries: asGiven().entries, own };

  function write(value, shown) {
    clearDice();
    chosenSeat = null;
    send({
      url: `${api}/boxes`,
      body: { seat, field, column, value, seen },
      about: `${name}, ${label}: ${shown || byId("card").dataset.empty}`,
      game,
      box: { seat, field, column, text: shown, held },
      isKeptIfRefused: true,
    });
  }

  const hasDice = isWhole() && "turn" in button.dataset;
  if (!document.body.matches(".scorer")) return;
  if (isWaiting) return warn(byId("card").dataset.waiting);
  // The server has not seen the waiting turns, which may have opened this box.
  const isBarred = offer?.refusal && !offer.columns.includes(column) && pending().length === 0;
  if (hasDice && isBarred) return warn(offer.refusal);
  if (hasDice && !held) return write(asDice, dice);
  const first = hasDice ? [[dice, asDice, offer?.shown ?? ""]] : [];
  chooseValue({ title: `${name}, ${label}`, field, held, first }, write);
}

function changeToTakeBack() {
  return pending().findLast((change) => change.url === `${api}/boxes`);
}

// The version of the game tells which change is meant, so nothing may be on its way.
function canUndoOnTheServer() {
  return Boolean(asGiven().undo) && pending().length === 0;
}

function undo() {
  chosenSeat = null;
  if (changeToTakeBack()) {
    withdraw(changeToTakeBack());
  } else if (canUndoOnTheServer()) {
    const { about, box } = asGiven().undo;
    const body = { text: "undo", version: asGiven().version };
    send({ url: `${api}/entries`, body, about: `${text("undo")}: ${about}`, game, box });
  }
}

// Dice that were thrown for a turn which someone else has now scored must not be written for anybody.
function dropThrowIfOvertaken() {
  const isEntering = thrown().length > 0 || isChoosing();
  if (!isEntering || !onScreen) return;
  const hasChangedHands = cardAt(onScreen.seat)?.player !== onScreen.player;
  if (!hasChangedHands && countFilled(onScreen.seat) <= onScreen.filled) return;
  clearDice();
  closeDialogs();
  chosenSeat = null;
  warn(byId("card")?.dataset.changed ?? asGiven().news);
}

function greet() {
  const hasDice = Boolean(byId("faces").offsetParent);
  if (hasDice && !byId("status").textContent && pending().length === 0)
    say(asGiven().news || byId("faces").getAttribute("aria-label"));
}

function takeNews() {
  const before = asGiven();
  const hadOwnChanges = pending().length > 0;
  readGame();
  const now = asGiven();
  if (now.rematch && now.rematch !== before.rematch) location.assign(`/games/${now.rematch}`);
  dropThrowIfOvertaken();
  const isNews = now.version !== before.version && !hadOwnChanges && !isOwnNewsComing;
  isOwnNewsComing = false;
  if (isNews) {
    say(now.news);
    ignoreTapsForAMoment(byId("undo")); // Two who reach for Undo at once mean the same entry.
  }
  draw();
  dropWhatIsShown();
  greet();
}

function thenDraw(action) {
  return (button) => {
    action(button);
    draw();
  };
}

onTaps({
  "add-die": thenDraw((button) => addDie(button.dataset.face)),
  "take-die": thenDraw(takeDie),
  "show-card": thenDraw((button) => {
    chosenSeat = Number(button.dataset.seat);
  }),
  "follow-turn": thenDraw(() => {
    chosenSeat = thrown().length > 0 ? nextSeat() : null;
  }),
  "tap-box": tapBox,
  undo: thenDraw(undo),
  hint: (button) => showHint(thrown(), onScreen.seat, button.dataset.throws),
  share,
});
document.addEventListener("refreshed", takeNews);
document.addEventListener("saved", () => {
  isOwnNewsComing = true;
});
document.addEventListener("queued", draw);
document.addEventListener("offered", draw);
draw();
greet();
