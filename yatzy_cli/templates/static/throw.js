// The dice that have been tapped in, and what the server says that they give on a card.
import { asGiven } from "./cards.js";
import { game } from "./keys.js";
import { fetchInTime, pause } from "./live.js";

const tray = document.getElementById("tray");
const slots = [...tray.children];
let dice = [];
let offer = { question: null, fields: null };

export function thrown() {
  return dice;
}

export function isWhole() {
  return dice.length === slots.length;
}

export function addDie(face) {
  if (!isWhole()) dice = [...dice, face];
}

export function takeDie(slot) {
  dice = dice.filter((_face, position) => slots[position] !== slot);
}

export function clearDice() {
  dice = [];
}

export function drawDice() {
  slots.forEach((slot, position) => {
    slot.disabled = !dice[position];
    slot.dataset.face = dice[position] ?? "";
    slot.setAttribute("aria-label", dice[position] ?? tray.dataset.empty);
  });
}

// It returns null until the server has answered, and then the page is told. A tap never waits for that.
export function offerFor(seat) {
  const question = isWhole() ? `dice=${dice.join("")}&seat=${seat}` : null;
  const version = asGiven().version;
  if (question !== offer.question || version !== offer.version) {
    offer = { question, version, fields: question === offer.question ? offer.fields : null };
    if (question) fetchOffer(offer);
  }
  return offer.fields;
}

async function fetchOffer(wanted) {
  while (wanted === offer) {
    try {
      const response = await fetchInTime(`/api/games/${game}/points?${wanted.question}`, {}, 4000);
      wanted.fields = (await response.json()).fields ?? null;
      document.dispatchEvent(new Event("offered"));
      return;
    } catch {
      await pause(1000);
    }
  }
}
