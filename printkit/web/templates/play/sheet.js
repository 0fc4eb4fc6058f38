// The note sheet: the cards and the digits to cross off, the rounds so far, and the bar that asks.
/* exported Sheet */
/* global cardToCrossOff, DIGITS, LETTERS, QUESTIONS_PER_ROUND, VALUES, codeName, digitsOf, CodePicker, byId, element,
   icon, markOf, setUsable, spoken, withIcons, words, remember */

class Sheet {
  constructor(thinker) {
    this.thinker = thinker;
    this.proposal = new CodePicker(byId("proposal"));
    byId("proposal").onchange = () => this.game.change({ proposal: this.proposal.code });
    byId("next-round").onclick = () => this.game.change({ isRoundOpen: false });
    byId("shows-digits").onclick = () => {
      byId("digits").hidden = !byId("digits").hidden;
      byId("shows-digits").setAttribute("aria-expanded", !byId("digits").hidden);
    };
    byId("shows-codes").onchange = ({ target }) => {
      const { isOver, state } = this.game;
      this.game.change({ showsCodes: target.checked, wasHelped: state.wasHelped || !isOver });
    };
    byId("source").onchange = ({ target }) => {
      remember("hasRealCards", target.value === "cards");
      this.game.change({ hasRealCards: target.value === "cards" });
    };
  }

  open(game) {
    this.game = game;
    const { puzzle } = game;
    this.askButtons = puzzle.verifiers.map((_, verifier) => element("button", { onclick: () => this.#ask(verifier) }));
    this.answerLists = puzzle.verifiers.map(() => element("span", { class: "answers" }));
    byId("ask").replaceChildren(...this.askButtons);
    byId("digits").replaceChildren(...DIGITS.map((digit) => this.#digitRow(digit)));
    byId("verifiers").replaceChildren(...(puzzle.mode === "nightmare" ? this.#looseCards() : this.#verifiersCards()));
    byId("last-answer").replaceChildren();
  }

  #strikeButton = (name, attributes, ...children) =>
    element("button", { ...attributes, class: "strike", "data-name": name, onclick: () => this.game.toggle(name) }, ...children);

  #digitRow(digit) {
    const buttons = VALUES.map((value) => {
      const label = spoken(words("play_cross_off", { what: `{${digit}} ${value}` }));
      return this.#strikeButton(`${digit}${value}`, { "aria-label": label }, value);
    });
    return element("div", { class: "row" }, icon(digit), ...buttons);
  }

  #heading(verifier) {
    const letter = element("b", { class: "badge", "aria-hidden": true }, LETTERS[verifier]);
    const name = element("span", { class: "unseen" }, words("play_verifier", { letter: LETTERS[verifier] }));
    return element("h3", {}, letter, name, this.answerLists[verifier]);
  }

  #verifiersCards() {
    return this.game.puzzle.faceUp.map((cards, verifier) =>
      element("section", {}, this.#heading(verifier), ...cards.map((card) => cardToCrossOff(card, this.#strikeButton))));
  }

  // In Nightmare a card may be any verifier's, so each has the letters to cross off.
  #looseCards() {
    const { faceUp } = this.game.puzzle;
    const sections = faceUp.map(([card]) => {
      const letters = [...LETTERS.slice(0, faceUp.length)].map((letter) => {
        const label = words("play_not_its_card", { letter, number: card.number });
        return this.#strikeButton(`${card.number}${letter}`, { "aria-label": label }, letter);
      });
      return element("section", {}, cardToCrossOff(card, this.#strikeButton), element("div", { class: "row" }, ...letters));
    });
    return [element("section", { class: "all-answers" }, ...faceUp.map((_, verifier) => this.#heading(verifier))), ...sections];
  }

  #ask(verifier) {
    const { game } = this;
    if (!game.canAsk(verifier)) return;
    game.ask(verifier);
    const answer = game.currentRound?.answers.find((each) => each.verifier === verifier);
    const said = this.#answerInWords(verifier, game.state.proposal, answer);
    byId("last-answer").textContent = said;
    if (game.puzzle.mode !== "nightmare") this.answerLists[verifier].closest("section").scrollIntoView({ block: "nearest" });
  }

  #answerInWords(verifier, proposal, answer) {
    const values = { letter: LETTERS[verifier], code: codeName(proposal), answer: answer && markOf(answer.passes) };
    if (answer) return spoken(words("play_answered", values));
    return words(this.game.state.hasRealCards ? "play_note" : "play_ask", values);
  }

  refresh() {
    const { game } = this;
    const { state } = game;
    for (const button of byId("sheet").querySelectorAll(".strike")) {
      button.setAttribute("aria-pressed", state.struck.includes(button.dataset.name));
    }
    byId("source").elements.source.value = state.hasRealCards ? "cards" : "page";
    byId("source").hidden = state.rounds.length > 0 || game.isOver;
    byId("how-to-note").hidden = !state.hasRealCards || game.isOver;
    byId("bar").hidden = game.isOver;
    this.#refreshBar();
    this.#refreshAnswers();
    this.#refreshRounds();
    this.#refreshCodes();
  }

  #refreshBar() {
    const { game } = this;
    const answers = game.currentRound?.answers ?? [];
    this.proposal.show(digitsOf(game.state.proposal));
    this.askButtons.forEach((button, verifier) => {
      const answer = answers.find((each) => each.verifier === verifier);
      button.replaceChildren(LETTERS[verifier], ...withIcons(answer ? markOf(answer.passes) : ""));
      button.setAttribute("aria-label", this.#answerInWords(verifier, game.state.proposal, answer));
      button.classList.toggle("answered", Boolean(answer));
      setUsable(button, game.canAsk(verifier));
    });
    const round = game.state.rounds.length + (answers.length ? 0 : 1);
    byId("round").textContent = words("play_round", { round, asked: answers.length, most: QUESTIONS_PER_ROUND });
    setUsable(byId("next-round"), answers.length > 0);
  }

  #refreshAnswers() {
    this.answerLists.forEach((list, verifier) => {
      const own = this.game.answers.filter((each) => each.verifier === verifier);
      list.replaceChildren(...own.map((each) => element("span", {}, ...withIcons(codeName(each.proposal) + markOf(each.passes)))));
    });
  }

  #refreshRounds() {
    const { puzzle, state } = this.game;
    const focused = document.activeElement.id;
    const letters = puzzle.verifiers.map((_, verifier) => element("th", { scope: "col" }, LETTERS[verifier]));
    const rows = state.rounds.map((round, index) => {
      const cells = puzzle.verifiers.map((_, verifier) => element("td", {}, ...this.#cell(round, index, verifier)));
      return element("tr", {}, element("th", { scope: "row" }, codeName(round.proposal)), ...cells);
    });
    byId("rounds").replaceChildren(element("tr", {}, element("td"), ...letters), ...rows);
    byId("rounds").hidden = !rows.length;
    if (focused.startsWith("cell-")) byId(focused)?.focus();
  }

  // With real cards a cell is a button, so that an earlier note can be put right.
  #cell(round, index, verifier) {
    const answer = round.answers.find((each) => each.verifier === verifier);
    const mark = withIcons(answer ? markOf(answer.passes) : "");
    if (!this.game.canAsk(verifier, round) || !this.game.state.hasRealCards) return mark;
    const label = this.#answerInWords(verifier, round.proposal, answer);
    const onclick = () => this.game.ask(verifier, round);
    return [element("button", { id: `cell-${index}-${verifier}`, "aria-label": label, onclick }, ...mark)];
  }

  async #refreshCodes() {
    const { game } = this;
    byId("shows-codes").checked = game.state.showsCodes;
    byId("codes").hidden = !game.state.showsCodes;
    if (!game.state.showsCodes) return;
    const codes = await this.thinker.ask("codesLeft", game.id, game.answers);
    const list = codes.length ? codes.map(codeName).join(" ") : words("play_contradiction");
    if (byId("codes").textContent !== list) byId("codes").textContent = list;
  }
}
