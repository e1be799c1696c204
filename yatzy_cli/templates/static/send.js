// Sends one change at a time, and goes on trying with the same request until the server has answered it.
// What is not answered yet is kept in the browser, and every page shows it.
import { ask } from "./doubts.js";
import { fetchInTime, refresh } from "./live.js";
import { recall, remember } from "./storage.js";

const status = document.getElementById("status"), outbox = document.getElementById("unsent");
const DOUBLE_TAP = 400;
let sending = null, quietUntil = 0;

export function say(state, ...lines) {
  status.className = state;
  status.textContent = [status.dataset[state], ...lines].filter(Boolean).join(" ");
}

export function isBusy() {
  return sending !== null;
}

export function keepQuiet(milliseconds = DOUBLE_TAP) {
  quietUntil = performance.now() + milliseconds;
}

export function isTooSoon() {
  return isBusy() || performance.now() < quietUntil;
}

export function goTo(path, notices = []) {
  remember("notices", notices.join(" ") || null);
  location.assign(path);
}

const unsent = () => JSON.parse(recall("unsent") ?? "[]");
const isSame = (one, other) => one.body.request === other.body.request;

function strike(change) {
  remember("unsent", JSON.stringify(unsent().filter((each) => !isSame(each, change))));
  showUnsent();
}

function update(change) {
  remember("unsent", JSON.stringify(unsent().map((each) => (isSame(each, change) ? change : each))));
}

function showUnsent() {
  outbox.replaceChildren(...unsent().map((change) => {
    const line = document.getElementById("unsent-line").content.cloneNode(true);
    const [again, drop] = line.querySelectorAll("button");
    line.querySelector("span").append(change.about);
    if (change.hasDoubt) again.textContent = again.dataset.doubt;
    again.hidden = isBusy();
    again.onclick = () => deliver(change);
    drop.onclick = () => strike(change);
    return line;
  }));
}

// Null if it is dropped meanwhile.
async function answered(change) {
  while (unsent().some((each) => isSame(each, change))) {
    let cause = "";
    try {
      const answer = await fetchInTime(`${change.url}?page`, { method: "POST", body: JSON.stringify(change.body) });
      const document = await answer.json();
      if (answer.status !== 503) return document;
      cause = document.error.message;
    } catch { /* It may have arrived. The server knows a request that it has carried out. */ }
    say("waiting", cause);
    change.hasWaited = true;
    if (!outbox.firstChild) showUnsent();
    await new Promise((resume) => setTimeout(resume, 1000));
  }
  return null;
}

const hasDoubt = (answer) => answer?.error?.code === "doubt";

// It asks about each doubt, and sends the change again with the answers. Null means that nothing is to be saved.
// A change that has had to wait is not what the user is busy with, so its doubt is left for a tap.
async function settled(change) {
  let answer = await answered(change);
  while (hasDoubt(answer) && !change.hasWaited) {
    const [doubt] = answer.error.doubts;
    say("");
    const chosen = await ask(doubt);
    if (chosen === null) return null;
    change.body.answers = { ...change.body.answers, [doubt.id]: chosen };
    update(change);
    say("saving");
    answer = await answered(change);
  }
  return answer;
}

async function deliver(change, { hasWaited = false } = {}) {
  if (isBusy()) return null;
  sending = change;
  change.hasWaited = hasWaited;
  say("saving");
  const answer = await settled(change);
  if (hasDoubt(answer)) {
    update({ ...change, hasDoubt: true });
    sending = null;
    say("");
    showUnsent();
    return null;
  }
  const isSaved = Boolean(answer && !answer.error);
  strike(change);
  if (isSaved && change.url.endsWith("/result")) remember(`sheet ${answer.id}`, null);
  if (isSaved && change.opens) {
    goTo(change.opens.replace("{id}", answer.id), answer.notices);
    return answer; // It stays busy, so that a second tap starts nothing.
  }
  if (isSaved) document.dispatchEvent(new CustomEvent("saved", { detail: change }));
  await refresh();
  if (isSaved) say("saved", answer.said, ...(answer.notices ?? []));
  else if (answer) say("refused", answer.error.message);
  else say("");
  sending = null;
  showUnsent();
  keepQuiet();
  return isSaved ? answer : null;
}

// `about` says what it is, if it has to wait. `opens` is the page to go on to, with {id} for the game.
export async function send(url, body, about, opens) {
  if (isBusy()) return null;
  const request = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const change = { url, body: { ...body, request }, about: `${document.title}: ${about}`, opens };
  remember("unsent", JSON.stringify([...unsent(), change]));
  return deliver(change);
}

// What was under way when a page was left is sent by the next. What would start something new waits for a tap.
async function resume() {
  if (recall("notices")) say("saved", recall("notices"));
  remember("notices", null);
  showUnsent();
  for (const change of unsent()) if (!change.opens) await deliver(change, { hasWaited: true });
}

document.addEventListener("scanned", ({ detail }) => { if (detail) say("refused", detail.message); });
addEventListener("pageshow", ({ persisted }) => { if (persisted) location.reload(); });
resume();
