import "./live.js";

const search = document.getElementById("search");
const plain = (text) => text.trim().toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");

function narrow() {
  const wanted = plain(search.value);
  for (const seat of document.querySelectorAll(".seats li")) {
    const [number, name] = seat.firstElementChild.children;
    seat.hidden = number.textContent !== wanted && !plain(name.textContent).includes(wanted);
  }
}

search.addEventListener("input", narrow);
document.addEventListener("refreshed", narrow);
narrow();
