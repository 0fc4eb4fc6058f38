"use strict";
const form = document.getElementById("answers");
const plan = document.getElementById("plan");
const statusLine = document.getElementById("status");
const answers = () => new URLSearchParams(new FormData(form)).toString();
let isPlanning = false;
let isBuilding = false;

async function ask(path) {
  const response = await fetch(path).catch(() => {
    throw new Error("printkit has stopped. Run printkit setup again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// An answer may change while the server works, and then this asks again.
async function forTheAnswersShown(path, read) {
  for (;;) {
    const asked = answers();
    const result = await read(await ask(`${path}?${asked}`));
    if (asked === answers()) return result;
  }
}

// One request at a time: arrow keys run through answers faster than they can be drawn.
async function showPlan() {
  if (isPlanning) return;
  isPlanning = true;
  plan.ariaBusy = "true";
  if (!isBuilding) statusLine.textContent = "Counting the sheets…";
  try {
    plan.innerHTML = await forTheAnswersShown("plan", (response) => response.text());
    plan.ariaBusy = "false";
    if (!isBuilding) statusLine.textContent = document.getElementById("summary").textContent;
  } catch (error) {
    statusLine.textContent = error.message;
  }
  isPlanning = false;
}

form.onchange = showPlan;
form.onsubmit = async (event) => {
  event.preventDefault();
  if (isBuilding) return;
  isBuilding = true;
  statusLine.textContent = "Building and proving…";
  try {
    const href = URL.createObjectURL(await forTheAnswersShown("kit.zip", (response) => response.blob()));
    Object.assign(document.createElement("a"), { href, download: "kit.zip" }).click();
    statusLine.textContent = "Proven and downloaded. Unpack kit.zip, and open index.html.";
  } catch (error) {
    statusLine.textContent = error.message;
  }
  isBuilding = false;
};

// After Back, a browser restores the answers only once the page has been shown.
window.onpageshow = () => setTimeout(showPlan);
