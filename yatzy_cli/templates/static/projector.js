import "./actions.js";

const SECONDS = Number(new URLSearchParams(location.search).get("seconds")) || 8;
const pause = document.getElementById("pause");
let at = 0, hadPrizes = false, isPaused = false;

function show(step) {
  const slides = [...document.querySelectorAll("#live section")], hasPrizes = Boolean(document.querySelector(".awards"));
  at = hasPrizes && !hadPrizes ? 0 : (at + step + slides.length) % slides.length || 0;
  hadPrizes = hasPrizes;
  slides.forEach((slide, number) => { slide.hidden = number !== at; });
  document.getElementById("slide").textContent = `${at + 1} / ${slides.length}`;
}

function togglePause() {
  isPaused = !isPaused;
  pause.textContent = isPaused ? pause.dataset.paused : pause.dataset.running;
}

setInterval(() => show(isPaused ? 0 : 1), 1000 * SECONDS);
pause.onclick = togglePause;
document.addEventListener("refreshed", () => show(0));
document.addEventListener("keydown", ({ key, target }) => {
  if (key === " " && target !== pause) togglePause();
  show({ ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key] ?? 0);
});
show(0);
