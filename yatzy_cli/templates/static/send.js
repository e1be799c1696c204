// Sends the queue's changes one at a time. Each is tried again, as the same request, until the server answers it.
import { ask } from "./doubts.js";
import { fetchInTime, pause, refreshSoon, showOffline } from "./live.js";
import { add, changes, drop, update } from "./queue.js";
import { clearWarning, say, text, warn } from "./status.js";
import { forget, isAllStored, recall, remember } from "./storage.js";

const RETRY_MILLISECONDS = 1000;
const SAVED_IS_KEPT_MILLISECONDS = 60 * 60 * 1000;
const sentFromHere = new Set();
const stillWatched = new Set(); // These have not had to wait, so the user is still looking for their answers.
let isSending = false;
let isLeaving = false;

// A change that would start something new is sent only by the page that it was made on, or after a tap.
export function isOnItsWay(change) {
  return change.state === "waiting" && (!change.opens || sentFromHere.has(change.id));
}

// The change may also have `opens`, the page to go on to, and `draft`, the name of what to forget once it is saved.
export function send(change) {
  if (isLeaving) return;
  clearWarning();
  say("");
  watch(add({ page: document.title, path: location.pathname, ...change }).id);
}

export function sendAgain(id) {
  update(id, { state: "waiting" });
  watch(id);
}

function watch(id) {
  sentFromHere.add(id);
  stillWatched.add(id);
  document.dispatchEvent(new Event("queued"));
  sendAll();
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  try {
    while (changes().some(isOnItsWay)) await deliver(changes().find(isOnItsWay));
  } finally {
    isSending = false;
  }
}

// It resolves to the server's answer, or to null if there was none.
async function post(change) {
  try {
    const response = await fetchInTime(`${change.url}?page`, { method: "POST", body: JSON.stringify(change.body) });
    const isJson = response.headers.get("content-type") === "application/json";
    if (response.status === 500 && !isJson) return { error: { message: text("failed") } };
    const answer = await response.json();
    if (response.status !== 503) return answer;
    warn(answer.error.message);
  } catch {
    showOffline(true);
  }
  return null;
}

async function deliver(change) {
  update(change.id, { wasTried: true });
  const answer = await post(change);
  if (!answer) {
    stillWatched.clear();
    await pause(RETRY_MILLISECONDS);
    return;
  }
  showOffline(false);
  if (answer.error?.code === "doubt") takeDoubt(change, answer.error.doubts[0]);
  else if (answer.error) takeRefusal(change, answer.error.message);
  else takeSaved(change, answer);
}

// The queue goes on meanwhile, so a question holds up nothing else.
async function takeDoubt(change, doubt) {
  update(change.id, { state: "doubted" });
  if (!stillWatched.has(change.id)) return;
  const chosen = await ask(doubt);
  if (chosen === null) {
    drop(change.id);
    return;
  }
  const answers = { ...change.body.answers, [doubt.id]: chosen };
  update(change.id, { body: { ...change.body, answers } });
  sendAgain(change.id);
}

function takeRefusal(change, cause) {
  const undo = changes().find((later) => later.body.takes_back === change.id);
  if (undo) {
    drop(undo.id);
    drop(change.id);
  } else if (stillWatched.has(change.id) && !change.isKeptIfRefused) {
    drop(change.id);
    warn(text("refused"), cause);
  } else {
    update(change.id, { state: "refused", cause });
  }
  refreshSoon();
}

function takeSaved(change, answer) {
  if (change.box) update(change.id, { state: "saved", version: answer.version });
  else drop(change.id);
  if (change.draft) forget(change.draft);
  if (change.opens) {
    goTo(change.opens.replace("{id}", answer.id), answer);
    return;
  }
  tellOfSaving(answer);
  document.dispatchEvent(new CustomEvent("saved", { detail: change }));
  refreshSoon();
}

function tellOfSaving({ said, notices = [], warnings = [] }) {
  say(text("saved"), said, ...notices.filter((notice) => !warnings.includes(notice)));
  if (warnings.length) warn(warnings.join("\n"));
}

function goTo(path, { notices, warnings }) {
  isLeaving = true;
  remember("answer", { notices, warnings });
  location.assign(path);
}

function resume() {
  if (recall("answer")) tellOfSaving(recall("answer"));
  forget("answer");
  for (const change of changes()) {
    if (change.state === "saved" && change.order < Date.now() - SAVED_IS_KEPT_MILLISECONDS) drop(change.id);
  }
  sendAll();
}

document.addEventListener("queued", sendAll);
addEventListener("beforeunload", (event) => {
  if (!isAllStored() && changes().some(isOnItsWay)) event.preventDefault();
});
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  // The user has come back to a page that was left. It is not loaded again, since there may be no network.
  isLeaving = false;
  document.dispatchEvent(new Event("queued"));
});
resume();
