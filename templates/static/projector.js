import "./live.js";

const SECONDS = Number(new URLSearchParams(location.search).get("seconds")) || 8;
let at = 0;

function show(step) {
  const slides = [...document.querySelectorAll("#live section")];
  at = (at + step + slides.length) % slides.length || 0;
  slides.forEach((slide, number) => { slide.hidden = number !== at; });
}

setInterval(() => show(1), 1000 * SECONDS);
document.addEventListener("refreshed", () => show(0));
document.addEventListener("keydown", ({ key }) => show({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0));
show(0);
