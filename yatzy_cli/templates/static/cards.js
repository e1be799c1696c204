// The cards as they stand: the game as the server last gave it, with this phone's unsaved changes laid over it.
import { game } from "./keys.js";
import { changes, drop } from "./queue.js";

let given = null;

export function readGame() {
  const data = document.getElementById("game-state");
  given = data ? JSON.parse(data.textContent) : given;
}

export function dropWhatIsShown() {
  for (const change of changes()) {
    if (change.game === game && change.state === "saved" && change.version <= given.version) drop(change.id);
  }
}

export function asGiven() {
  return given;
}

// These are the changes that the server's game may not show yet.
export function pending() {
  const isPending = (change) =>
    change.state === "waiting" || (change.state === "saved" && change.version > given.version);
  return changes().filter((change) => change.game === game && isPending(change));
}

export function cardAt(seat) {
  return given.cards.find((card) => card.seat === seat);
}

function givenText({ seat, field, column }) {
  return cardAt(seat)?.texts[field]?.[column - 1] ?? "";
}

// It maps each box that has a pending change to the last of them.
function pendingBoxes() {
  const boxes = pending()
    .map((change) => change.box)
    .filter(Boolean);
  return new Map(boxes.map((box) => [`${box.seat} ${box.field} ${box.column}`, box]));
}

// It returns a function from a field and a column to that box's `text`, and whether it `isWaiting`.
export function boxesOf(seat) {
  const waiting = pendingBoxes();
  return (field, column) => {
    const box = waiting.get(`${seat} ${field} ${column}`);
    return { text: box?.text ?? givenText({ seat, field, column }), isWaiting: Boolean(box?.text) };
  };
}

// The server lists the turns to come. Those that wait here are struck off, and an emptied box is put back in.
export function nextSeat() {
  const turns = [...given.turns];
  for (const box of pendingBoxes().values()) {
    const position = turns.indexOf(box.seat);
    if (box.text && !givenText(box) && position >= 0) turns.splice(position, 1);
    if (!box.text && givenText(box)) turns.unshift(box.seat);
  }
  return turns[0] ?? null;
}

readGame();
