// Taps on buttons with a data-action and on "More", and a guard against taps meant for what was there a moment ago.
const DOUBLE_TAP_MILLISECONDS = 350;
const A_MOMENT_MILLISECONDS = 700;
const A_FINGER_PIXELS = 24;
const actions = {};
let lastTap = null;
let justShown = { part: null, until: 0 };

// Each function is called with the button that has its name as data-action.
export function onTaps(table) {
  Object.assign(actions, table);
}

export function ignoreTapsForAMoment(part) {
  justShown = { part, until: performance.now() + A_MOMENT_MILLISECONDS };
}

function isSecondOfTwo(tap) {
  if (!lastTap || tap.timeStamp - lastTap.timeStamp > DOUBLE_TAP_MILLISECONDS) return false;
  return Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY) < A_FINGER_PIXELS;
}

function isTooSoon(tap) {
  return isSecondOfTwo(tap) || (justShown.part?.contains(tap.target) && performance.now() < justShown.until);
}

function guard(tap) {
  if (tap.detail === 0) return; // It came from the keyboard.
  if (isTooSoon(tap)) {
    tap.preventDefault();
    tap.stopImmediatePropagation();
    return;
  }
  // Two sixes are two taps in one place.
  lastTap = tap.target.closest("button:not(.die)") ? tap : null;
}

document.addEventListener("click", guard, { capture: true });
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-action]");
  actions[button?.dataset.action]?.(button);
});
// "More" is at the foot of the page, where what it opens would be out of sight.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.matches(".more[open]")) target.scrollIntoView({ block: "center" });
  },
  { capture: true },
);
