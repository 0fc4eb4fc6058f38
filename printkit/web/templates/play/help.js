// Help that tells no more than is asked: which answers were misread, a hint in steps, and the solution.
/* exported Help, misreadings */
/* global optionPicture, LETTERS, codeName, byId, element, markOf, paragraph, words, optionsOf, agrees */

const HINT_STEPS = ["play_hint_question", "play_hint_not", "play_hint_option"];

// A statement says something of a verifier and an option. It is plain data, since hints are stored.
function statement(key, verifier, option) {
  return { text: words(key, { letter: LETTERS[verifier], option: option.name }), verifier, option: option.name };
}

// Returns a line for each note that the cards don't bear out.
function misreadings(game) {
  return game.misread.map(({ round, verifier, proposal, passes }) =>
    words("play_misread_one", { round: round + 1, letter: LETTERS[verifier], code: codeName(proposal), answer: markOf(!passes) }));
}

class Help {
  constructor(thinker) {
    this.thinker = thinker;
    byId("misread").onclick = () => this.#showMisread();
    byId("hint").onclick = () => this.#giveHint();
    byId("show-solution").onclick = () => {
      this.game.change({ hasSeenTheSolution: true });
      byId("solution").focus();
    };
  }

  open(game) {
    this.game = game;
    byId("solution-warning").open = false;
  }

  refresh() {
    const { puzzle, state, isOver } = this.game;
    const steps = puzzle.isKnown ? HINT_STEPS : HINT_STEPS.slice(0, 1);
    byId("misread-answers").replaceChildren();
    byId("hints").replaceChildren(...state.hints.map((hint) => this.#withItsOption(hint)));
    byId("hint").hidden = isOver || state.hints.length === steps.length;
    if (!byId("hint").hidden) byId("hint").textContent = words(steps[state.hints.length]);
    for (const part of byId("help").querySelectorAll(".needs-the-code")) part.hidden = !puzzle.isKnown;
    byId("solution-warning").hidden = state.hasSeenTheSolution;
    byId("solution").replaceChildren(...(state.hasSeenTheSolution ? this.#solution() : []));
  }

  #solution() {
    const { verifiers, code } = this.game.puzzle;
    const rules = verifiers.map(({ option }, verifier) => statement("play_tests", verifier, option));
    return [{ text: words("play_code_is", { code: codeName(code) }) }, ...rules].map((each) => this.#withItsOption(each));
  }

  #withItsOption({ text, option }) {
    const named = optionsOf(this.game.puzzle.faceUp.flat()).filter(({ name }) => name === option);
    return element("div", { class: "statement" }, paragraph(text), ...named.map(optionPicture));
  }

  #showMisread() {
    const lines = misreadings(this.game);
    if (!lines.length) lines.push(words(this.game.answers.length ? "play_none_misread" : "play_no_notes"));
    byId("misread-answers").replaceChildren(...lines.map(paragraph));
  }

  async #giveHint() {
    const { game } = this;
    if (game.misread.length) {
      byId("misread-answers").replaceChildren(...[words("play_correct_first"), ...misreadings(game)].map(paragraph));
      return;
    }
    const step = game.state.hints.length;
    const hint = step === 0 ? await this.#questionHint() : this.#optionHint(step);
    if (game.state.hints.length !== step) return; // the button was pressed twice
    game.change({ hints: [...game.state.hints, hint], wasHelped: true });
    if (byId("hint").hidden) byId("hints").focus();
  }

  // This one follows from the player's own notes, and tells nothing of the face-down cards.
  async #questionHint() {
    const { id, answers } = this.game;
    const question = await this.thinker.ask("goodQuestion", id, answers);
    if (question) {
      return { text: words("play_good_question", { letter: LETTERS[question.verifier], code: codeName(question.proposal) }) };
    }
    const codes = await this.thinker.ask("codesLeft", id, answers);
    return { text: words(codes.length ? "play_enough" : "play_contradiction") };
  }

  // Both are about the verifier that the notes say least of: first an option that it doesn't test, then its own.
  #optionHint(step) {
    const { puzzle, state, answers } = this.game;
    const candidates = puzzle.verifiers.map(({ cards, option }, verifier) => {
      const options = optionsOf(puzzle.mode === "nightmare" ? puzzle.faceUp.flat() : cards);
      const wrong = options.filter((each) => each.table !== option.table);
      const open = wrong.filter((each) => agrees(each, verifier, answers) && !state.struck.includes(each.name));
      return { verifier, option, open, wrong };
    });
    const vaguest = candidates.reduce((most, each) => (each.open.length > most.open.length ? each : most));
    const { verifier, option, open, wrong } = candidates[state.hints.at(-1).verifier] ?? vaguest;
    if (HINT_STEPS[step] === "play_hint_option") return statement("play_tests", verifier, option);
    // Always the first wrong one would tell that those before it are right.
    const among = open.length ? open : wrong;
    const ruledOut = among[Math.floor(Math.random() * among.length)];
    return statement("play_tests_not", verifier, ruledOut);
  }
}
