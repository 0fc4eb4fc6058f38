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

// One request at a time: arrow keys run through answers faster than they can be drawn.
async function showPlan() {
  if (isPlanning) return;
  isPlanning = true;
  plan.ariaBusy = "true";
  statusLine.textContent = "Counting the sheets…";
  try {
    let asked, html;
    do {
      asked = answers();
      html = await (await ask(`plan?${asked}`)).text();
    } while (asked !== answers());
    plan.innerHTML = html;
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
    const href = URL.createObjectURL(await (await ask(`kit.zip?${answers()}`)).blob());
    Object.assign(document.createElement("a"), { href, download: "kit.zip" }).click();
    statusLine.textContent = "Proven and downloaded. Unpack kit.zip, and open index.html.";
  } catch (error) {
    statusLine.textContent = error.message;
  }
  isBuilding = false;
};

showPlan();
