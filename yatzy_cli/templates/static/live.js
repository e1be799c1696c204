// Keeps a page up to date. On news it fetches itself again, and swaps the parts that are marked data-live.
import { game, isTakingKey, keyHeaders } from "./keys.js";

const SILENCE = 40000; // The server says every 15 s that it is alive.
let stream, watchdog, asked = 0, shown = 0, isFetching = false, isStale = false;

// A script shows them, so that none can be tapped before it works.
function showButtonsFor(role) {
  document.body.classList.toggle("organiser", role === "organiser");
  document.body.classList.toggle("scorer", role === "organiser" || role === "scorer");
}

function swapIn(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  // A page that takes the place of a refusal needs its own heading, script and styles.
  if (document.querySelector(".gone") && !fresh.querySelector(".gone")) {
    // A key that was just scanned must reach its cookie first.
    if (!isTakingKey()) location.reload();
    return;
  }
  showButtonsFor(fresh.body.dataset.role);
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    const sameAs = next && (next.dataset.same ?? next.outerHTML);
    if (!next || sameAs === (part.sameAs ?? part.dataset.same)) continue;
    // What is being typed outlives the part that it is in.
    const typed = [...part.querySelectorAll("input[id], select[id]")].filter((input) => input.isEdited);
    const opened = [...part.querySelectorAll("details[open][id]")], active = document.activeElement.id;
    const scrolled = [...part.querySelectorAll(".scroll, nav")].map((each) => each.scrollLeft);
    const focused = [...part.querySelectorAll("a, button")].indexOf(document.activeElement);
    next.sameAs = sameAs;
    part.replaceWith(next);
    next.querySelectorAll(".scroll, nav").forEach((each, at) => { each.scrollLeft = scrolled[at] ?? 0; });
    for (const { id } of opened) document.getElementById(id)?.setAttribute("open", "");
    for (const { id, value, checked } of typed) Object.assign(document.getElementById(id) ?? {}, { value, checked, isEdited: true });
    (next.querySelectorAll("a, button")[focused] ?? document.getElementById(active))?.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("refreshed"));
}

function showOffline(isOffline) {
  document.getElementById("offline").hidden = !isOffline;
}

// AbortSignal.timeout would do, but older phones lack it.
export function fetchInTime(url, options = {}, milliseconds = 12000) {
  const control = new AbortController();
  setTimeout(() => control.abort(), milliseconds);
  return fetch(url, { ...options, headers: keyHeaders(), signal: control.signal });
}

export async function refresh() {
  const own = ++asked;
  try {
    const answer = await fetchInTime(location.pathname + location.search, {}, 60000);
    if (answer.status >= 500) throw new Error(answer.statusText);
    const html = await answer.text();
    if (own > shown) swapIn(html); // An older answer may come last.
    shown = Math.max(shown, own);
    showOffline(false);
  } catch {
    showOffline(true);
    setTimeout(refreshSoon, 2000);
  }
}

// In a hall every page hears of every table, so news that comes meanwhile is taken in one go.
async function refreshSoon() {
  isStale = true;
  if (isFetching) return;
  isFetching = true;
  while (isStale && !document.hidden) {
    isStale = false;
    await refresh();
    await new Promise((resume) => setTimeout(resume, game ? 50 : 600));
  }
  isFetching = false;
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
  stream.onmessage = (event) => { if (!game || JSON.parse(event.data).game === Number(game)) refreshSoon(); };
  stream.addEventListener("club", refreshSoon);
  stream.addEventListener("alive", () => connectAgainIn(SILENCE));
  stream.onerror = () => { stream.close(); showOffline(true); connectAgainIn(500 + 1000 * Math.random()); };
  connectAgainIn(SILENCE);
}

document.addEventListener("input", ({ target }) => { target.isEdited = true; });
document.addEventListener("visibilitychange", connect);
document.addEventListener("scanned", connect); // With a key, there is more to see and to hear of.
addEventListener("online", connect);
showButtonsFor(document.body.dataset.role);
connect();
