// The form that starts a game. The players are tapped in the order that they throw.
import { isAlreadyOnItsWay, names } from "./actions.js";
import { send } from "./send.js";

const form = document.getElementById("new");
const players = document.getElementById("players");
const typed = document.getElementById("name");
let order = [];

function toggle(tapped) {
  order = order.includes(tapped) ? order.filter((button) => button !== tapped) : [...order, tapped];
  for (const button of players.children) {
    button.setAttribute("aria-pressed", order.includes(button));
    button.dataset.order = order.indexOf(button) + 1;
  }
}

function buttonFor(name) {
  const known = [...players.children].find((button) => button.value.toLowerCase() === name.toLowerCase());
  if (known) return known;
  const button = document.createElement("button");
  Object.assign(button, { type: "button", value: name, textContent: name });
  return players.appendChild(button);
}

function addTyped() {
  for (const button of names(typed.value).map(buttonFor)) {
    if (!order.includes(button)) toggle(button);
  }
  typed.value = "";
}

function start(button) {
  addTyped();
  const { rules, league, date } = Object.fromEntries(new FormData(form));
  const chosen = order.map((player) => player.value);
  const isOnPaper = Boolean(button.closest("details"));
  const body = { players: chosen, rules: rules || null, league: league || null, on_paper: isOnPaper };
  if (isOnPaper && date) body.date = date;
  if (isAlreadyOnItsWay("/api/games", body)) return;
  send({ url: "/api/games", body, about: chosen.join(", "), opens: button.dataset.starts });
}

players.onclick = ({ target }) => {
  if (target.matches("button")) toggle(target);
};
form.onsubmit = (event) => {
  event.preventDefault();
  addTyped();
};
for (const button of form.querySelectorAll("[data-starts]")) button.onclick = () => start(button);
