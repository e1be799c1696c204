// A button with data-post sends its form's fields there. A link with data-keyed is fetched with the key.
import { fetchInTime } from "./live.js";
import { isTooSoon, say, send } from "./send.js";

let sent = null;

function bodyOf(button) {
  const body = JSON.parse(button.dataset.body ?? "{}");
  for (const [name, value] of new FormData(button.form ?? undefined)) {
    const list = name.endsWith("[]") && name.slice(0, -2);
    if (!list) body[name] = value;
    else body[list] = [...(body[list] ?? []), value];
  }
  if (body.newcomers !== undefined) body.players = [...(body.players ?? []), ...names(body.newcomers)];
  return body;
}

export function names(typed) {
  return typed.split(/[,;]/).map((name) => name.trim()).filter(Boolean);
}

async function download(link) {
  try {
    const answer = await fetchInTime(link.dataset.keyed);
    if (!answer.ok) return say("refused", (await answer.json()).error.message);
    const href = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href, download: link.dataset.file }).click();
  } catch { say("offline"); }
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-post], [data-keyed]");
  if (event.target.matches(".toast #status")) say("");
  if (!button) return;
  event.preventDefault();
  if (button.dataset.keyed) return download(button);
  // After a change, another button may have moved up under the finger, so a double tap must not reach it.
  if (isTooSoon() || button.form?.reportValidity() === false) return;
  const body = bodyOf(button), opens = button.dataset.opens?.replace("{league}", encodeURIComponent(body.league));
  sent = { url: button.dataset.post, ids: [...(button.form?.elements ?? [])].map((each) => each.id) };
  send(button.dataset.post, body, button.textContent, opens);
});

// The form may have been swapped for a fresh one meanwhile, so its fields are found by their ids.
document.addEventListener("saved", ({ detail }) => {
  for (const field of detail.url === sent?.url ? sent.ids.map((id) => document.getElementById(id)) : []) {
    field?.form.reset();
    if (field) field.isEdited = false;
  }
});
