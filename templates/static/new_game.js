import { resumed, send } from "./send.js";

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

function addTyped() {
  const name = typed.value.trim();
  if (!name) return;
  const known = [...players.children].find((each) => each.value.toLowerCase() === name.toLowerCase());
  const button = known ?? players.appendChild(
    Object.assign(document.createElement("button"), { type: "button", value: name, textContent: name }));
  if (!order.includes(button)) toggle(button);
  typed.value = "";
}

function open(game) {
  if (game) location.replace(`/games/${game.id}`);
}

players.onclick = ({ target }) => { if (target.matches("button")) toggle(target); };
form.onsubmit = (event) => { event.preventDefault(); addTyped(); };
document.getElementById("start").onclick = async ({ target }) => {
  addTyped();
  target.disabled = true;
  const { rules, league } = Object.fromEntries(new FormData(form));
  const game = await send("/api/games", { players: order.map((each) => each.value), rules: rules || null, league: league || null });
  target.disabled = Boolean(game);
  open(game);
};
resumed.then(open);
