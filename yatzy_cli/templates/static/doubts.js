// Puts a question from the server in a dialog, with a button for each answer.
const dialog = document.getElementById("doubt");

export function isAsking() {
  return dialog.open;
}

// It resolves to the value of the answer, or to null if nothing is to be saved.
export function ask(doubt) {
  let chosen = null;
  const buttons = doubt.answers.map(({ value, label }) => {
    const button = document.createElement("button");
    button.textContent = label;
    button.className = doubt.code === "large_change" && value === "" ? "danger" : "answer";
    button.onclick = () => {
      chosen = value;
    };
    return button;
  });
  dialog.querySelector(".lines").textContent = doubt.message;
  dialog.querySelector(".answers").replaceChildren(...buttons);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(chosen);
  });
}
