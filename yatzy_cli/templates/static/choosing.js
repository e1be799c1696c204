// The dialogs of a game's page: a value for a box, a hint, and the code for another phone.
import { game } from "./keys.js";
import { fetchInTime } from "./live.js";
import { text, warn } from "./status.js";

const choices = JSON.parse(document.getElementById("choices").textContent);
const values = document.getElementById("values");
const advice = document.getElementById("advice");
let hintWanted = null;

export function isChoosing() {
  return values.open;
}

export function closeDialogs() {
  values.close();
  advice.close();
}

// `first` are choices to go before the field's own. `write` is called with the chosen value and its text.
export function chooseValue({ title, field, held, first }, write) {
  function choose(value, shown) {
    values.close();
    if (shown !== held) write(value, shown);
  }

  const buttons = [...first, ...choices[field]].map(([shown, value, hint]) => {
    const button = document.createElement("button");
    const small = document.createElement("small");
    small.textContent = hint;
    button.append(shown, small);
    button.setAttribute("aria-current", shown === held);
    button.onclick = () => choose(value, shown);
    return button;
  });
  document.getElementById("values-title").textContent = title;
  values.querySelector(".choices").replaceChildren(...buttons);
  document.getElementById("empty").hidden = !held;
  document.getElementById("empty").onclick = () => choose("", "");
  values.showModal();
}

async function answerTo(path) {
  try {
    return await (await fetchInTime(`/api/games/${game}/${path}`)).json();
  } catch {
    return { error: { message: text("offline") } };
  }
}

export async function showHint(dice, seat, throwsLeft) {
  const wanted = `hint?dice=${dice.join("")}&seat=${seat}&throws_left=${throwsLeft}`;
  const lines = advice.querySelector(".lines");
  hintWanted = wanted;
  for (const button of advice.querySelectorAll("[data-throws]")) {
    button.classList.toggle("primary", button.dataset.throws === throwsLeft);
  }
  lines.textContent = "…";
  if (!advice.open) advice.showModal();
  let answer;
  do {
    answer = await answerTo(wanted);
    if (hintWanted !== wanted) return;
    lines.textContent = answer.lines?.join("\n") ?? answer.error.message;
  } while (answer.ready === false && advice.open);
}

export async function share() {
  const answer = await answerTo("link");
  if (answer.error) return warn(answer.error.message);
  document.querySelector("#code img").src = answer.image;
  document.getElementById("code").showModal();
}
