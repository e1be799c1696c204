import { names } from "./actions.js";
import { send } from "./send.js";

const form = document.getElementById("new"), players = document.getElementById("players");
const typed = document.getElementById("name");
let order = [];

function toggle(button) {
  order = order.includes(button) ? order.filter((each) => each !== button) : [...order, button];
  for (const each of players.children) {
    each.setAttribute("aria-pressed", order.includes(each));
    each.dataset.order = order.indexOf(each) + 1;
  }
}

function add(name) {
  const known = [...players.children].find((each) => each.value.toLowerCase() === name.toLowerCase());
  const button = known ?? players.appendChild(
    Object.assign(document.createElement("button"), { type: "button", value: name, textContent: name }));
  if (!order.includes(button)) toggle(button);
}

function addTyped() {
  names(typed.value).forEach(add);
  typed.value = "";
}

players.onclick = ({ target }) => { if (target.matches("button")) toggle(target); };
form.onsubmit = (event) => { event.preventDefault(); addTyped(); };
for (const button of form.querySelectorAll("[data-starts]")) {
  button.onclick = () => {
    addTyped();
    const { rules, league, date } = Object.fromEntries(new FormData(form)), chosen = order.map((each) => each.value);
    const isOnPaper = Boolean(button.closest("details"));
    const body = { players: chosen, rules: rules || null, league: league || null, on_paper: isOnPaper };
    if (isOnPaper && date) body.date = date;
    send("/api/games", body, chosen.join(", "), button.dataset.starts);
  };
}
