/* exported startSetup */
/* global said, measured */
"use strict";

const plan = document.getElementById("plan");
const statusLine = document.getElementById("status");
const progressBar = document.querySelector("progress");
const BETWEEN_LOOKS = 200; // milliseconds, at the server's progress

async function ask(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error(said("script_stopped"));
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// An answer may change while the server works, and then this asks again.
async function forTheAnswersShown(questions, path, read) {
  for (;;) {
    const asked = questions.query;
    try {
      const result = await read(await ask(`${path}?${asked}`));
      if (asked === questions.query) return result;
    } catch (error) {
      if (asked === questions.query) throw error;
    }
  }
}

async function upload(file, mostBytes) {
  if (file.size > mostBytes) throw new Error(said("script_too_large", { file: file.name, size: measured(mostBytes / 2 ** 20, "megabyte") }));
  const response = await ask(`upload?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file });
  return response.text();
}

async function followProgress() {
  while (!progressBar.hidden) {
    const [stage, done, total] = await (await ask(`progress?page=${document.documentElement.lang}`)).json();
    if (stage && !progressBar.hidden) {
      statusLine.textContent = `${stage}…`;
      progressBar.value = done / (total || 1);
    }
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_LOOKS));
  }
}

function adviceFor(name, job) {
  if (job === "spares") return said("script_spares", { file: name });
  return said(job ? "script_addition" : "script_new_kit", { file: name });
}

async function download(questions) {
  progressBar.hidden = false;
  statusLine.textContent = said("script_building");
  followProgress().catch(() => {}); // the download itself reports a server that has stopped
  try {
    const zip = await forTheAnswersShown(questions, "kit.zip", (response) => response.blob());
    const name = questions.answers.job === "spares" ? "spares.zip" : "kit.zip";
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(zip), download: name }).click();
    statusLine.textContent = adviceFor(name, questions.answers.job);
  } catch (error) {
    statusLine.textContent = error.message;
  }
  progressBar.hidden = true;
}

function startSetup(questions, mostBytes) {
  let isPlanning = false;

  function say(text) {
    if (progressBar.hidden) statusLine.textContent = text;
  }

  // One request at a time: arrow keys run through answers faster than they can be drawn.
  async function showPlan() {
    questions.update();
    if (isPlanning) return;
    isPlanning = true;
    plan.ariaBusy = "true";
    say(said("script_counting"));
    try {
      plan.innerHTML = await forTheAnswersShown(questions, "plan", (response) => response.text());
      const notices = [...plan.querySelectorAll(".notice")].map((each) => each.textContent);
      say([document.getElementById("summary").textContent, ...notices].join(" "));
    } catch (error) {
      plan.replaceChildren();
      say(error.message);
    }
    plan.ariaBusy = "false";
    isPlanning = false;
  }

  questions.form.onchange = async ({ target }) => {
    questions.noteAnswerTo(target.name);
    const files = [...(target.files ?? [])];
    try {
      const tokens = await Promise.all(files.map((file) => upload(file, mostBytes)));
      if (files.length) questions.setFiles(target.id, tokens, files.map((file) => file.name));
    } catch (error) {
      say(error.message);
      return;
    }
    if (files.length) target.value = ""; // so that the same file can be chosen again after an edit
    showPlan();
  };

  document.getElementById("page-language").onchange = ({ target }) => {
    questions.suggest("language", target.value);
    location.search = new URLSearchParams({ page: target.value });
  };

  questions.form.onsubmit = (event) => {
    event.preventDefault();
    questions.update();
    if (progressBar.hidden) download(questions);
  };

  showPlan();
}
