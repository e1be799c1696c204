// A link brings its key after the #. It is kept in this browser, and taken out of the address.
const game = document.body.dataset.game;
const holders = game ? ["organiser", `game ${game}`] : ["organiser"];
const unstored = new Map(); // for a browser that allows no storage

export function recall(name) {
  try { return localStorage.getItem(name); } catch { return unstored.get(name) ?? null; }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(name); else localStorage.setItem(name, value);
  } catch { unstored.set(name, value); }
}

export function key() {
  return holders.map(recall).find(Boolean);
}

export function forget(wrong) {
  for (const holder of holders) if (recall(holder) === wrong) remember(holder, null);
  showRole();
}

function showRole() {
  document.body.classList.toggle("organiser", Boolean(recall("organiser")));
  document.body.classList.toggle("scorer", Boolean(key()));
}

function takeKey() {
  if (/^#[a-z2-7]{24}$/.test(location.hash)) {
    remember(holders.at(-1), location.hash.slice(1));
    history.replaceState(null, "", location.pathname + location.search);
  }
  showRole();
}

addEventListener("hashchange", takeKey);
takeKey();
