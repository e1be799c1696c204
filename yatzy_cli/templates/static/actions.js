// What every page can do. A button with data-post sends its data-body and its form's fields there.
import "./unsent.js";
import { changes } from "./queue.js";
import { isOnItsWay, send } from "./send.js";
import { say } from "./status.js";
import { onTaps } from "./taps.js";

export function names(typed) {
  return typed
    .split(/[,;]/)
    .map((name) => name.trim())
    .filter(Boolean);
}

export function isAlreadyOnItsWay(url, body) {
  const withoutRequest = ({ request, answers, ...rest }) => JSON.stringify(rest);
  const isSame = (change) => change.url === url && withoutRequest(change.body) === withoutRequest(body);
  return changes().filter(isOnItsWay).some(isSame);
}

function bodyOf(button) {
  const body = JSON.parse(button.dataset.body);
  for (const [name, value] of new FormData(button.form ?? undefined)) {
    if (name === "newcomers") body.players.push(...names(value));
    else if (name.endsWith("[]")) body[name.slice(0, -2)].push(value);
    else body[name] = value;
  }
  return body;
}

function post(button) {
  const url = button.dataset.post;
  const body = bodyOf(button);
  if (button.form?.reportValidity() === false || isAlreadyOnItsWay(url, body)) return;
  send({
    url,
    body,
    about: [button.textContent.trim(), body.player, body.new].filter(Boolean).join(" · "),
    opens: button.dataset.opens.replace("{league}", encodeURIComponent(body.league)),
    form: button.form?.id,
  });
}

// The clipboard's newer interface is closed to a page that is not encrypted.
function copy(button) {
  document.getElementById("chat").open = true;
  getSelection().selectAllChildren(document.getElementById("chat-text"));
  if (document.execCommand("copy")) say(button.dataset.done);
}

onTaps({ copy });
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-post]");
  if (!button) return;
  event.preventDefault();
  post(button);
});
document.addEventListener("saved", ({ detail: change }) => {
  const form = change.path === location.pathname && change.form && document.getElementById(change.form);
  if (!form) return;
  form.reset();
  for (const field of form.elements) field.isEdited = false;
});
