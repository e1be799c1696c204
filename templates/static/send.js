// Sends one change at a time, and goes on trying with the same request until the server has answered it.
import { forget, key, recall, remember } from "./keys.js";
import { fetchInTime, refresh } from "./live.js";

const status = document.getElementById("status");
const UNSENT = `unsent ${location.pathname}`;
const DOUBLE_TAP = 400;
let isSending = false, quietUntil = 0;

export function say(state, ...lines) {
  status.className = state;
  status.textContent = [status.dataset[state], ...lines].filter(Boolean).join(" ");
}

export function isBusy() {
  return isSending;
}

export function keepQuiet(milliseconds = DOUBLE_TAP) {
  quietUntil = performance.now() + milliseconds;
}

export function isTooSoon() {
  return isSending || performance.now() < quietUntil;
}

// The organiser's key may have been reset while the game's own still works.
export async function withKey(url, options = {}) {
  for (;;) {
    const used = key();
    const headers = { Authorization: `Bearer ${used ?? ""}`, "Content-Type": "application/json" };
    const answer = await fetchInTime(url, { ...options, headers });
    if (answer.status === 401) forget(used);
    if (answer.status !== 401 || !key()) return answer;
  }
}

async function answered({ url, body }) {
  for (;;) {
    let cause = "";
    try {
      const answer = await withKey(`${url}?page`, { method: "POST", body: JSON.stringify(body) });
      const document = await answer.json();
      if (answer.status !== 503) return document;
      cause = document.error.message;
    } catch { /* It may have arrived. The server knows a request that it has carried out. */ }
    say("waiting", cause);
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}

async function deliver(change) {
  isSending = true;
  remember(UNSENT, JSON.stringify(change));
  say("saving");
  const document = await answered(change);
  remember(UNSENT, null);
  if (!document.error) history.replaceState(null, "", location.pathname);
  await refresh();
  if (document.error) say("refused", document.error.message);
  else say("saved", document.said, ...(document.notices ?? []));
  isSending = false;
  keepQuiet();
  return document.error ? null : document;
}

export async function send(url, body) {
  if (isSending) return null;
  const request = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return deliver({ url, body: { ...body, request } });
}

// What was under way when the page was closed.
export const resumed = recall(UNSENT) ? deliver(JSON.parse(recall(UNSENT))) : Promise.resolve(null);
