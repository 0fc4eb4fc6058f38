// What the page asks in a dialog. Nothing that is typed or shown in one outlasts it.
/* exported askForCode, askForMark, showVerdict, closeDialogs */
/* global CodePicker, byId, icon, words */

const VERDICT_SHOWN = 3000; // milliseconds
const typedCode = new CodePicker(byId("code"), { startsBlank: true });

// Returns the value of the button that closed it, or "".
function answerTo(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

// Returns the `code`, and the number of `questions` if it `countsQuestions`. It returns null if the dialog is closed.
async function askForCode({ title, help = "", button, digits = [], countsQuestions = false }) {
  byId("code-title").textContent = title;
  byId("code-help").textContent = help;
  byId("code-button").textContent = button;
  byId("questions").parentNode.hidden = !countsQuestions;
  byId("questions").disabled = !countsQuestions;
  typedCode.show(digits);
  const isGiven = await answerTo(byId("code-dialog"));
  const given = { code: typedCode.code, questions: byId("questions").valueAsNumber };
  byId("questions").form.reset();
  return isGiven ? given : null;
}

// Returns true for a tick, false for a cross, null for no answer, and undefined if the dialog is closed.
async function askForMark(title) {
  byId("mark-title").textContent = title;
  return { tick: true, cross: false, none: null }[await answerTo(byId("mark-dialog"))];
}

async function showVerdict(isRight) {
  const dialog = byId("verdict-dialog");
  byId("verdict").replaceChildren(icon(isRight ? "tick" : "cross"), words(isRight ? "play_right" : "play_wrong"));
  const timer = setTimeout(() => dialog.close(), VERDICT_SHOWN);
  await answerTo(dialog);
  clearTimeout(timer);
  byId("verdict").replaceChildren();
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

for (const mark of ["tick", "cross"]) byId("mark-dialog").querySelector(`[value=${mark}]`).append(icon(mark));
for (const button of document.querySelectorAll("dialog .close")) button.onclick = closeDialogs;
document.addEventListener("visibilitychange", () => byId("verdict-dialog").close());
