/* exported Questions */
/* global said */
"use strict";

// The form of the setup page. It shows only the questions that apply, and keeps its answers over a reload.
class Questions {
  constructor(form, given) {
    this.form = form;
    const saved = Questions.#saved() ?? given;
    this.fileNames = saved.files;
    this.given = new Set(saved.given); // the questions that the reader has answered themselves
    for (const [name, value] of Object.entries(saved.answers)) {
      const control = this.#control(name);
      if (control) control.value = value;
    }
    this.update();
  }

  static #saved() {
    try {
      return JSON.parse(sessionStorage.getItem("printkit-setup"));
    } catch {
      return null;
    }
  }

  #save() {
    const names = [...this.form.querySelectorAll(".prompt")].map((prompt) => prompt.dataset.name);
    const answers = Object.fromEntries(names.map((name) => [name, this.#control(name).value]));
    try {
      sessionStorage.setItem("printkit-setup", JSON.stringify({ answers, files: this.fileNames, given: [...this.given] }));
    } catch {
      // A browser may refuse storage, and the page then merely forgets.
    }
  }

  // A file's picker has the question's name as its id, and a hidden field beside it holds the answer.
  #control(name) {
    const first = this.form.querySelector(`[name=${CSS.escape(name)}]`);
    return first?.type === "radio" ? this.form.elements[name] : first;
  }

  // As on the server, a condition on a question that isn't asked doesn't count.
  #applies(element) {
    const conditions = Object.entries(JSON.parse(element.dataset.when));
    const matches = (name, patterns) => new RegExp(`^(?:${patterns.join("|")})$`).test(this.answers[name].trim());
    return conditions.every(([name, patterns]) => !(name in this.answers) || matches(name, patterns));
  }

  #offerChoices(prompt) {
    const labels = [...prompt.querySelectorAll("label[data-when]")];
    for (const label of labels) label.hidden = !this.#applies(label);
    const offered = labels.filter((label) => !label.hidden).map((label) => label.control);
    if (!offered.length || offered.some((radio) => radio.checked)) return;
    const old = prompt.querySelector("label:has(:checked) b")?.textContent;
    offered[0].checked = true;
    if (!this.given.delete(prompt.dataset.name)) return;
    const [question, answer] = ["legend", "label:has(:checked) b"].map((each) => prompt.querySelector(each).textContent);
    this.#tell(said("script_changed", { question, old, answer }));
  }

  #tell(text) {
    Object.assign(this.form.querySelector("#changed"), { textContent: text, hidden: !text });
  }

  noteAnswerTo(name) {
    this.given.add(name);
    this.#tell("");
  }

  update() {
    this.answers = {};
    for (const prompt of this.form.querySelectorAll(".prompt")) {
      const name = prompt.dataset.name;
      prompt.hidden = !this.#applies(prompt);
      if (prompt.hidden) continue;
      this.#offerChoices(prompt);
      this.answers[name] = this.#control(name).value;
      if (this.fileNames[name]) prompt.querySelector("output").value = said("script_in_use", { files: this.fileNames[name] });
    }
    this.#save();
  }

  suggest(name, value) {
    if (!this.given.has(name)) this.#control(name).value = value;
    this.update();
  }

  setFiles(name, tokens, fileNames) {
    this.#control(name).value = tokens.join(" ");
    this.fileNames[name] = fileNames.join(", ");
  }

  get query() {
    return new URLSearchParams({ ...this.answers, page: document.documentElement.lang }).toString();
  }
}
