import { isTooSoon, send } from "./send.js";

// After a confirmation the next table's button moves up under the finger, so a double tap must not reach it.
document.addEventListener("click", ({ target }) => {
  const { confirm, version } = target.dataset;
  if (confirm && !isTooSoon()) send(`/api/games/${confirm}/confirm`, { version: Number(version) });
});
