// A link brings its key after the #. It stays there, so that the address also works in another browser.
export const game = /^\/games\/(\d+)/.exec(location.pathname)?.[1];
const unstored = new Map(); // for a browser that allows no storage

export function recall(name) {
  try { return unstored.get(name) ?? localStorage.getItem(name); } catch { return null; }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(name); else localStorage.setItem(name, value);
  } catch { unstored.set(name, value); }
}

export function key(forGame = game) {
  return recall("organiser") ?? recall(`game ${forGame}`);
}

export function forget(wrong, forGame = game) {
  for (const holder of ["organiser", `game ${forGame}`]) if (recall(holder) === wrong) remember(holder, null);
  if (location.hash.endsWith(wrong)) history.replaceState(null, "", location.pathname + location.search);
  showRole();
}

// With no storage, a key goes from page to page in the address.
export function withOwnKey(path) {
  const organiser = unstored.get("organiser"), own = unstored.get(`game ${game}`);
  if (organiser) return `${path}#organiser-${organiser}`;
  return own && new RegExp(`^/games/${game}\\b`).test(path) ? `${path}#${own}` : path;
}

function showRole() {
  document.body.classList.toggle("organiser", Boolean(recall("organiser")));
  document.body.classList.toggle("scorer", Boolean(key()));
}

function takeKey() {
  const [, isOrganisers, found] = /^#(organiser-)?([a-z2-7]{24})$/.exec(location.hash) ?? [];
  if (found) remember(game && !isOrganisers ? `game ${game}` : "organiser", found);
  showRole();
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='/']");
  if (link && !link.hash) link.href = withOwnKey(link.getAttribute("href"));
});
addEventListener("hashchange", takeKey);
takeKey();
