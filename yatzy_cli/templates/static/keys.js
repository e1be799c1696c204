// A code brings its key after the #. It leaves the address at once, for a cookie that no script can read.
export const game = /^\/games\/(\d+)/.exec(location.pathname)?.[1];
const plannedTable = /^\/tables\/(.+)/.exec(location.pathname)?.[1];
const RETRY_MILLISECONDS = 1000;
let scanned = null; // A browser that takes no cookie has the key until it leaves this page.
let isAnswered = true;

export function isTakingKey() {
  return !isAnswered;
}

// The server takes a change on the word of a cookie only with this header, which no other site's page can add.
export function keyHeaders() {
  const headers = { "X-Yatzy-Page": "1" };
  if (scanned) headers.Authorization = `Bearer ${scanned}`;
  return headers;
}

async function keepInCookie() {
  try {
    const options = { method: "POST", headers: keyHeaders(), keepalive: true };
    const { error } = await (await fetch(`/api/keys?game=${game ?? ""}&table=${plannedTable ?? ""}`, options)).json();
    if (error) scanned = null;
    isAnswered = true;
    document.dispatchEvent(new CustomEvent("scanned", { detail: error }));
  } catch {
    setTimeout(keepInCookie, RETRY_MILLISECONDS);
  }
}

function takeKey() {
  const found = /^#([a-z2-7]{24})$/.exec(location.hash);
  if (!found) return;
  scanned = found[1];
  isAnswered = false;
  history.replaceState(null, "", location.pathname + location.search);
  document.getElementById("no-cookies").hidden = navigator.cookieEnabled;
  keepInCookie();
}

addEventListener("hashchange", takeKey);
takeKey();
