// The line at the foot of the page that says what was done, and the warning over it.
const status = document.getElementById("status");
const warning = document.getElementById("warning");

export function text(name) {
  return status.dataset[name];
}

export function say(...sentences) {
  status.textContent = sentences.filter(Boolean).join(" ");
}

// It stays until it is dismissed, or until the next change is made.
export function warn(...sentences) {
  warning.querySelector("p").textContent = sentences.join(" ");
  warning.hidden = false;
}

export function clearWarning() {
  warning.hidden = true;
}

warning.querySelector("button").onclick = clearWarning;
document.addEventListener("scanned", ({ detail: refusal }) => {
  if (refusal) warn(refusal.message);
});
