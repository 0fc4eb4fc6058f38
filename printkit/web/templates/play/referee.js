// Leads two to four players through their rounds, and shows a note sheet only to its owner.
/* exported Referee */
/* global byId, claim, codeName, element, recall, remember, words */

class Referee {
  constructor() {
    const fields = [...byId("players").querySelectorAll("input")];
    (recall("names") ?? []).forEach((name, seat) => { fields[seat].value = name; });
    byId("players").onsubmit = (event) => {
      event.preventDefault();
      const typed = fields.map((field) => field.value.trim()).filter(Boolean);
      remember("names", typed);
      const isTaken = (name) => typed.indexOf(name) !== typed.lastIndexOf(name);
      const names = typed.map((name, seat) => (isTaken(name) ? `${name} ${seat + 1}` : name));
      if (names.length > 1) this.game.party.start(names, this.game.state.hasRealCards);
      byId("together").open = false;
      scrollTo(0, 0);
    };
  }

  open(game) {
    this.game = game;
    this.uncoveredTurn = null; // which is never stored, so a reload covers the sheet again
  }

  get #turn() {
    const { round, step, queue } = this.game.party.state;
    return `${round} ${step} ${queue[0]}`;
  }

  refresh() {
    const { state } = this.game.party;
    if (!state) this.uncoveredTurn = null;
    const showsSheet = !state || this.uncoveredTurn === this.#turn;
    byId("own-notes").hidden = !showsSheet;
    byId("referee").hidden = !state;
    if (!state) return;
    if (state.step === "over") {
      byId("referee").replaceChildren(...this.#outcome());
      return;
    }
    // Who was wrong in this round is told only when all have claimed.
    const out = state.claims.filter(({ round }) => round < state.round).map(({ seat }) => seat);
    byId("referee").replaceChildren(
      element("h2", {}, words("lesson_round", { number: state.round })),
      ...(out.length ? [element("p", { class: "quiet" }, words("play_out", { names: this.#names(out) }))] : []),
      ...(state.step === "thumbs" ? this.#thumbs() : this.#handOver(showsSheet)),
    );
  }

  #names(seats) {
    return seats.map((seat) => this.game.party.state.names[seat]).join(", ");
  }

  #handOver(showsSheet) {
    const { state, holder } = this.game.party;
    const name = state.names[holder];
    if (showsSheet) return [element("p", {}, words(state.step === "claims" ? "play_your_claim" : "play_your_turn", { name }))];
    const onclick = () => (state.hasRealCards ? claim(this.game) : this.#uncover());
    scrollTo(0, 0);
    return [element("p", { class: "call" }, words("play_pass", { name })), element("button", { class: "main", onclick }, words("play_i_am", { name }))];
  }

  #uncover() {
    this.uncoveredTurn = this.#turn;
    this.game.onChange();
  }

  #thumbs() {
    const { party } = this.game;
    const seats = party.seatsLeft;
    const boxes = seats.map(() => element("input", { type: "checkbox" }));
    const onclick = () => party.showThumbs(seats.filter((_, index) => boxes[index].checked));
    return [
      ...(party.state.hasRealCards ? [element("p", {}, words("play_ask_with_cards"))] : []),
      element("p", { class: "call" }, words("play_thumbs")),
      element("div", { class: "choices" }, ...seats.map((seat, index) => element("label", {}, boxes[index], this.#names([seat])))),
      element("button", { class: "main", onclick }, words("play_next")),
    ];
  }

  #outcome() {
    const { party, puzzle } = this.game;
    const { winners, state } = party;
    const heading = ["play_no_winner", "play_winner"][winners.length] ?? "play_shared_win";
    const claims = state.claims.map(({ seat, isRight, questions }) =>
      words(isRight ? "play_was_right" : "play_was_wrong", { name: state.names[seat], questions }));
    const isSolved = state.claims.some(({ isRight }) => isRight);
    const lastLeft = winners.length && !isSolved ? [words("winning_3")] : [];
    const lines = [...claims, ...lastLeft, words("play_code_is", { code: codeName(puzzle.code) })];
    return [element("h2", {}, words(heading, { names: this.#names(winners) })), element("ul", {}, ...lines.map((line) => element("li", {}, line)))];
  }
}
