// Keeps a page up to date. On news it fetches itself again, and brings the parts that are marked data-live in line.
// It then announces that with the event "refreshed".
import { game, isTakingKey, keyHeaders } from "./keys.js";

const SILENCE_MILLISECONDS = 40000; // The server says every 15 seconds that it is alive.
const REST_MILLISECONDS = game ? 50 : 600;
let stream;
let watchdog;
let isFetching = false;
let isStale = false;

export function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

// AbortSignal.timeout would do, but older phones lack it.
export function fetchInTime(url, options = {}, milliseconds = 12000) {
  const control = new AbortController();
  setTimeout(() => control.abort(), milliseconds);
  return fetch(url, { ...options, headers: keyHeaders(), signal: control.signal });
}

export function showOffline(isOffline) {
  document.getElementById("offline").hidden = !isOffline;
  document.body.classList.toggle("offline", isOffline);
}

// A key may have been scanned or stopped since the page was loaded.
function takeRolesFrom(fresh) {
  for (const role of ["organiser", "scorer"]) {
    document.body.classList.toggle(role, fresh.body.classList.contains(role));
  }
}

// What the user has typed, ticked or opened stays as it is.
function mayBeUpdated(attribute, element) {
  const control = element.closest("select") ?? element;
  const isTheUsers = control.isEdited && ["value", "checked", "selected"].includes(attribute);
  return !(isTheUsers || attribute === "open");
}

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  // A page that takes the place of a refusal needs its own script and styles.
  if (document.querySelector(".gone") && !fresh.querySelector(".gone")) {
    // A key that was just scanned must reach its cookie first.
    if (!isTakingKey()) location.reload();
    return;
  }
  takeRolesFrom(fresh);
  const options = { ignoreActiveValue: true, callbacks: { beforeAttributeUpdated: mayBeUpdated } };
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (next) Idiomorph.morph(part, next, options);
  }
  document.dispatchEvent(new Event("refreshed"));
}

// It resolves to the page as it is now, or to null if the server cannot be reached.
async function fetchPage() {
  try {
    const response = await fetchInTime(location.pathname + location.search, {}, game ? 12000 : 60000);
    return response.status < 500 ? await response.text() : null;
  } catch {
    return null;
  }
}

// In a hall every page hears of every table, so news that comes meanwhile is taken in one go.
export async function refreshSoon() {
  isStale = true;
  if (isFetching) return;
  isFetching = true;
  try {
    while (isStale && !document.hidden) {
      isStale = false;
      const html = await fetchPage();
      showOffline(html === null);
      if (html === null) isStale = true;
      else show(html);
      await pause(html === null ? 2000 : REST_MILLISECONDS);
    }
  } finally {
    isFetching = false;
  }
}

function connectAgainIn(milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, milliseconds);
}

function connect() {
  stream?.close();
  clearTimeout(watchdog);
  if (document.hidden) return; // A browser has few connections, and hidden tabs would use them up.
  stream = new EventSource("/api/events?page");
  stream.onopen = refreshSoon;
  stream.onmessage = ({ data }) => {
    if (!game || JSON.parse(data).game === Number(game)) refreshSoon();
  };
  stream.addEventListener("club", refreshSoon);
  stream.addEventListener("alive", () => connectAgainIn(SILENCE_MILLISECONDS));
  stream.onerror = () => {
    stream.close();
    showOffline(true);
    connectAgainIn(500 + 1000 * Math.random());
  };
  connectAgainIn(SILENCE_MILLISECONDS);
}

document.addEventListener("input", ({ target }) => {
  target.isEdited = true;
});
document.addEventListener("visibilitychange", connect);
document.addEventListener("scanned", connect); // With a key, there is more to see and to hear of.
addEventListener("online", connect);
document.body.classList.remove("loading");
connect();
