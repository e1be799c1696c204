// Shows, on every page, the changes that are not saved.
import { changes, drop } from "./queue.js";
import { isOnItsWay, sendAgain, withdraw } from "./send.js";
import { ignoreTapsForAMoment } from "./taps.js";

const WORTH_SENDING_AGAIN = ["turn_taken", "wrong_key", "game_deleted", "damaged_file", "failed"];
const panel = document.getElementById("unsent");
let shown = "";
let needingATap = 0;

function lineFor(change) {
  const line = document.getElementById("unsent-line").content.cloneNode(true);
  const [again, dropIt] = line.querySelectorAll("button");
  const isFromHere = change.path === location.pathname;
  line.querySelector("li").className = isOnItsWay(change) ? "" : "warning";
  line.querySelector("b").textContent = isFromHere ? change.about : `${change.page}: ${change.about}`;
  line.querySelector("span").textContent = change.state === "refused" ? change.cause : "";
  const isInsisting = change.state === "refused" && change.code === "turn_taken";
  if (change.state === "doubted") again.textContent = again.dataset.doubt;
  if (isInsisting) again.textContent = again.dataset.insist;
  again.hidden = isOnItsWay(change) || (change.state === "refused" && !WORTH_SENDING_AGAIN.includes(change.code));
  again.onclick = () => sendAgain(change, isInsisting ? { as_typed: true } : {});
  // The server may have what has been tried. Only a sheet can be called back from here, and a turn with Undo.
  dropIt.hidden = Boolean(isOnItsWay(change) && change.wasTried && !change.draft);
  dropIt.onclick = () => (isOnItsWay(change) ? withdraw(change) : drop(change.id));
  return line;
}

function showCount(kind, count) {
  panel.querySelector(`summary .${kind}`).hidden = count === 0;
  panel.querySelector(`summary .${kind} span`).textContent = count;
}

function draw() {
  const unsent = changes().filter((change) => change.state !== "saved");
  const waiting = unsent.filter(isOnItsWay);
  const stopped = unsent.filter((change) => !isOnItsWay(change));
  const now = JSON.stringify(
    [waiting, stopped].map((list) => list.map((change) => [change.id, change.wasTried, change.code])),
  );
  if (now === shown) return;
  shown = now;
  panel.hidden = unsent.length === 0;
  panel.classList.toggle("has-waiting", waiting.length > 0);
  showCount("waiting", waiting.length);
  showCount("refused", stopped.length);
  panel.querySelector("ul").replaceChildren(...[...stopped, ...waiting].map(lineFor));
  if (stopped.some((change) => change.state === "refused") && stopped.length > needingATap) {
    ignoreTapsForAMoment(panel); // It opens over the card, perhaps under a finger that is on its way.
  }
  if (stopped.length !== needingATap) panel.open = stopped.length > 0;
  needingATap = stopped.length;
}

document.addEventListener("queued", draw);
draw();
