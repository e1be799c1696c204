// Turns the slides, and gives each the largest letters that fit in this screen and this font.
import "./actions.js";

const SECONDS = Number(new URLSearchParams(location.search).get("seconds")) || 8;
const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const LARGEST_SHARE_OF_HEIGHT = 0.08;
const SMALLEST_PIXELS = 6;
const pause = document.getElementById("pause");
let position = 0;
let hadPrizes = false;
let isPaused = false;

function fit(slide) {
  const overflows = () => slide.scrollHeight > slide.clientHeight || slide.scrollWidth > slide.clientWidth;
  let pixels = innerHeight * LARGEST_SHARE_OF_HEIGHT;
  do {
    slide.style.fontSize = `${pixels}px`;
    pixels *= 0.96;
  } while (overflows() && pixels > SMALLEST_PIXELS);
}

function show(step) {
  const sections = [...document.querySelectorAll("#live section")];
  if (sections.length === 0) return;
  const hasPrizes = Boolean(document.querySelector(".awards"));
  position = hasPrizes && !hadPrizes ? 0 : (position + step + sections.length) % sections.length;
  hadPrizes = hasPrizes;
  sections.forEach((section, number) => {
    section.classList.toggle("showing", number === position);
  });
  fit(sections[position].querySelector(".slide"));
  document.getElementById("slide").textContent = `${position + 1} / ${sections.length}`;
}

function togglePause() {
  isPaused = !isPaused;
  pause.textContent = isPaused ? pause.dataset.paused : pause.dataset.running;
}

setInterval(() => show(isPaused ? 0 : 1), 1000 * SECONDS);
pause.onclick = togglePause;
document.addEventListener("refreshed", () => show(0));
addEventListener("resize", () => show(0));
document.addEventListener("keydown", ({ key, target }) => {
  if (key === " " && target !== pause) togglePause();
  show(STEPS[key] ?? 0);
});
show(0);
