// The changes that this phone has made, in their order, until the server has them or they are dropped.
//
// A change is made with:
//   url, body        What is sent.
//   about            Its name in the list of what is not saved.
//   game, box        For a game's card: the box's `seat`, `field` and `column`, its new `text`, and what it `held`.
//   isKeptIfRefused  Nothing else on the page remembers what it was.
//   opens            The page to go on to, once it is saved.
//   draft, form      What to forget and what to empty, once it is saved.
// It gets an `id`, the `page` and `path` that it was made on, and a `state`:
//   waiting  It is to be sent. Once it `wasTried`, the server may have it though no answer came.
//   doubted  The server has a question about it.
//   refused  It has a `cause` and a `code`.
//   saved    It is kept only until the game's page has reached its `version`.
// Each is stored by itself, so two tabs cannot write over each other's. Any change to them is the event "queued".
import { forget, namesKept, recall, remember } from "./storage.js";

const PREFIX = "change ";

function announce() {
  document.dispatchEvent(new Event("queued"));
}

export function changes() {
  const names = namesKept().filter((name) => name.startsWith(PREFIX));
  return names
    .map(recall)
    .filter(Boolean)
    .sort((one, other) => one.order - other.order);
}

export function add(change) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const order = Math.max(Date.now(), ...changes().map((earlier) => earlier.order + 1));
  const added = { ...change, id, order, state: "waiting", body: { ...change.body, request: id } };
  remember(PREFIX + id, added);
  announce();
  return added;
}

// A change that has been dropped meanwhile stays dropped.
export function update(id, news) {
  const change = recall(PREFIX + id);
  if (!change) return;
  remember(PREFIX + id, { ...change, ...news });
  announce();
}

export function drop(id) {
  forget(PREFIX + id);
  announce();
}

addEventListener("storage", announce);
