// Sends the queue's changes one at a time. Each is tried again, as the same request, until the server answers it.
// One that is saved is announced with the event "saved".
import { ask, isAsking } from "./doubts.js";
import { fetchInTime, pause, refreshSoon, showOffline } from "./live.js";
import { add, changes, drop, update } from "./queue.js";
import { clearWarning, say, text, warn } from "./status.js";
import { forget, isAllStored, recall, remember } from "./storage.js";

const RETRY_MILLISECONDS = 1000;
const SAVED_IS_KEPT_MILLISECONDS = 60 * 60 * 1000;
const madeOnThisPage = new Set();
const awaitedByTheUser = new Set(); // These have not had to wait, so their answers are shown at once.
let isSending = false;
let isLeaving = false;

// A change that would start something new is sent only by the page that it was made on, or after a tap.
export function isOnItsWay(change) {
  return change.state === "waiting" && (!change.opens || madeOnThisPage.has(change.id));
}

export function send(change) {
  if (isLeaving) return;
  clearWarning();
  say("");
  watch(add({ page: document.title, path: location.pathname, ...change }).id);
}

export function sendAgain({ id, body }, additions = {}) {
  update(id, { state: "waiting", body: { ...body, ...additions } });
  watch(id);
}

// A change that has been tried may have arrived, so the server is told to take it back or never to carry it out.
export function withdraw(change) {
  drop(change.id);
  if (!change.wasTried) return;
  send({
    url: `/api/games/${change.game}/take-back`,
    body: { takes_back: change.id },
    about: `${text("undo")}: ${change.about}`,
    game: change.game,
    box: change.box && { ...change.box, text: change.box.held },
  });
}

function watch(id) {
  madeOnThisPage.add(id);
  awaitedByTheUser.add(id);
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
    if (response.status === 500 && !isJson) return { error: { code: "failed", message: text("failed") } };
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
    awaitedByTheUser.clear();
    await pause(RETRY_MILLISECONDS);
    return;
  }
  showOffline(false);
  if (answer.error?.code === "doubt") takeDoubt(change, answer.error.doubts[0]);
  else if (answer.error) takeRefusal(change, answer.error);
  else takeSaved(change, answer);
}

// The queue goes on meanwhile, so a question holds up nothing else.
async function takeDoubt(change, doubt) {
  update(change.id, { state: "doubted" });
  if (!awaitedByTheUser.has(change.id) || isAsking()) return;
  const chosen = await ask(doubt);
  if (chosen === null) {
    drop(change.id);
    return;
  }
  sendAgain(change, { answers: { ...change.body.answers, [doubt.id]: chosen } });
}

function takeRefusal(change, { message, code }) {
  if (awaitedByTheUser.has(change.id) && !change.isKeptIfRefused) {
    drop(change.id);
    warn(text("refused"), message);
  } else {
    update(change.id, { state: "refused", cause: message, code });
  }
  refreshSoon();
}

function takeSaved(change, answer) {
  if (!changes().some(({ id }) => id === change.id)) return; // It has been withdrawn on its way.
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
