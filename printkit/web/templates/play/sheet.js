// The note sheet: the cards and the digits to cross off, the rounds so far, and the bar that asks.
/* exported Sheet */
/* global cardToCrossOff, DIGITS, LETTERS, QUESTIONS_PER_ROUND, VALUES, codeName, digitsOf, CodePicker, byId, element,
   askForCode, askForMark, icon, markOf, misreadings, paragraph, setUsable, spoken, withIcons, words */

class Sheet {
  constructor(thinker) {
    this.thinker = thinker;
    this.proposal = new CodePicker(byId("proposal"));
    byId("proposal").onchange = () => this.game.change({ proposal: this.proposal.code });
    byId("next-round").onclick = () => this.game.endRound();
    byId("shows-digits").onclick = () => this.showDigits(byId("digits").hidden);
    byId("shows-codes").onchange = ({ target }) => {
      const { isOver, state } = this.game;
      this.game.change({ showsCodes: target.checked, wasHelped: state.wasHelped || !isOver });
    };
    byId("source").onchange = ({ target }) => this.game.change({ hasRealCards: target.value === "cards" });
  }

  showDigits(areShown) {
    byId("digits").hidden = !areShown;
    byId("shows-digits").setAttribute("aria-expanded", areShown);
  }

  open(game) {
    this.game = game;
    const { puzzle } = game;
    this.askButtons = puzzle.verifiers.map((_, verifier) => element("button", { onclick: () => this.#ask(verifier, game.currentRound) }));
    this.answerLists = puzzle.verifiers.map(() => element("span", { class: "answers" }));
    this.showDigits(false);
    byId("ask").replaceChildren(...this.askButtons);
    byId("digits").replaceChildren(...DIGITS.map((digit) => this.#digitRow(digit)));
    byId("verifiers").replaceChildren(...(puzzle.mode === "nightmare" ? this.#looseCards() : this.#verifiersCards()));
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

  // The page answers by itself. With real cards it asks what they showed, and never assumes a mark.
  async #ask(verifier, round) {
    const { game } = this;
    if (!game.canAsk(verifier, round)) return;
    const { proposal } = game.state.rounds[round] ?? game.state;
    const question = words("play_what_shown", { letter: LETTERS[verifier], code: codeName(proposal) });
    const passes = game.state.hasRealCards ? await askForMark(question) : game.puzzle.answer(verifier, proposal);
    if (passes === undefined) return;
    game.note(verifier, round, passes);
    if (game.isLesson) game.advanceLesson();
    else if (game.puzzle.mode !== "nightmare") this.answerLists[verifier].closest("section").scrollIntoView({ block: "nearest" });
    if (passes !== null) byId("last-answer").textContent = this.#answerInWords(verifier, proposal, { passes });
  }

  async #correctDigits(round) {
    const { game } = this;
    const digits = digitsOf(game.state.rounds[round].proposal);
    const given = await askForCode({ title: words("play_correct", { round: round + 1 }), button: words("play_save"), digits });
    if (given) game.correctDigits(round, given.code);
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
    byId("before-the-game").hidden = state.rounds.length > 0 || game.isOver || game.isLesson || !game.puzzle.isKnown || Boolean(game.party.state);
    byId("last-answer").replaceChildren();
    byId("how-to-note").hidden = !state.hasRealCards || game.isOver;
    byId("bar").hidden = game.isOver;
    this.#refreshBar();
    this.#refreshAnswers();
    this.#refreshRounds();
    this.#refreshCodes();
  }

  #refreshBar() {
    const { game } = this;
    const round = game.currentRound;
    const answers = game.answersIn(round);
    const party = game.party.state;
    this.proposal.show(digitsOf(game.state.proposal));
    this.proposal.isUsable = game.canPropose;
    this.askButtons.forEach((button, verifier) => {
      const answer = answers.find((each) => each.verifier === verifier);
      button.replaceChildren(LETTERS[verifier], ...withIcons(answer ? markOf(answer.passes) : ""));
      button.setAttribute("aria-label", this.#answerInWords(verifier, game.state.proposal, answer));
      button.classList.toggle("answered", Boolean(answer));
      setUsable(button, game.canAsk(verifier, round));
    });
    byId("round").textContent = words("play_round", { round: party?.round ?? round + 1, asked: answers.length, most: QUESTIONS_PER_ROUND });
    byId("round").hidden = game.isLesson;
    byId("next-round").textContent = words(party ? "play_end_turn" : "play_next_round");
    byId("next-round").hidden = game.isLesson || party?.step === "claims";
    setUsable(byId("next-round"), Boolean(party) || answers.length > 0);
    byId("claim").hidden = !game.canClaim;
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
      const correct = { id: `cell-${index}`, title: words("play_correct", { round: index + 1 }), onclick: () => this.#correctDigits(index) };
      const digits = state.hasRealCards && !this.game.isOver ? element("button", correct, codeName(round.proposal)) : codeName(round.proposal);
      return element("tr", {}, element("th", { scope: "row" }, digits), ...cells);
    });
    byId("rounds").replaceChildren(element("tr", {}, element("td"), ...letters), ...rows);
    byId("rounds").hidden = !rows.length;
    if (focused.startsWith("cell-")) byId(focused)?.focus();
  }

  // With real cards a cell is a button, so that an earlier note can be put right.
  #cell(round, index, verifier) {
    const answer = round.answers.find((each) => each.verifier === verifier);
    const mark = withIcons(answer ? markOf(answer.passes) : "");
    if (!this.game.canAsk(verifier, index) || !this.game.state.hasRealCards) return mark;
    const label = this.#answerInWords(verifier, round.proposal, answer);
    const onclick = () => this.#ask(verifier, index);
    return [element("button", { id: `cell-${index}-${verifier}`, "aria-label": label, onclick }, ...mark)];
  }

  async #refreshCodes() {
    const { game } = this;
    byId("shows-codes").checked = game.state.showsCodes;
    byId("shows-codes").parentNode.hidden = Boolean(game.party.state) || game.isLesson;
    byId("codes").hidden = !game.state.showsCodes;
    if (!game.state.showsCodes) return;
    const codes = await this.thinker.ask("codesLeft", game.id, game.answers);
    const list = codes.length ? codes.map(codeName).join(" ") : words("play_contradiction");
    const lines = game.misread.length ? [words("play_correct_first"), ...misreadings(game)] : [list];
    if (byId("codes").textContent !== list || game.misread.length) byId("codes").replaceChildren(...lines.map(paragraph));
  }
}
