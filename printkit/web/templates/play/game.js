// One player's game of one puzzle. Every change is saved, and then announced to `onChange`.
/* exported Game */
/* global QUESTIONS_PER_ROUND, idOf, recall, remember */

function freshState() {
  return {
    hasRealCards: recall("hasRealCards") ?? false, // so the player enters the answers
    rounds: [], // each with its proposal, and its answers in the order that they were asked
    proposal: 0,
    isRoundOpen: false,
    struck: [], // the names of all that is crossed off
    hints: [], // as they were given
    showsCodes: false,
    wasHelped: false,
    claim: null,
    hasSeenTheSolution: false,
  };
}

class Game {
  constructor(puzzle, onChange) {
    this.puzzle = puzzle;
    this.id = idOf(puzzle);
    this.onChange = onChange;
    this.state = { ...freshState(), ...recall(this.id) };
  }

  change(changes) {
    Object.assign(this.state, changes);
    remember(this.id, { ...this.state, isSolved: this.isSolved });
    this.onChange();
  }

  restart() {
    this.change({ ...freshState(), wasHelped: this.isOver || this.state.wasHelped });
  }

  get isOver() {
    return this.state.claim !== null || this.state.hasSeenTheSolution;
  }

  get isSolved() {
    return this.state.claim === this.puzzle.code;
  }

  get answers() {
    return this.state.rounds.flatMap(({ proposal, answers }, round) => answers.map((each) => ({ ...each, proposal, round })));
  }

  get misread() {
    return this.answers.filter(({ verifier, proposal, passes }) => passes !== this.puzzle.answer(verifier, proposal));
  }

  // A round goes on while its proposal stands, so a digit that was changed by mistake can be changed back.
  get currentRound() {
    const { rounds, proposal, isRoundOpen } = this.state;
    return isRoundOpen && rounds.at(-1)?.proposal === proposal ? rounds.at(-1) : null;
  }

  canAsk(verifier, round = this.currentRound) {
    const answers = round?.answers ?? [];
    const isAnswered = answers.some((each) => each.verifier === verifier);
    return !this.isOver && (isAnswered ? this.state.hasRealCards : answers.length < QUESTIONS_PER_ROUND);
  }

  // The page answers by itself. With real cards, each call turns the note on: to a tick, to a cross, to nothing.
  ask(verifier, round = this.currentRound) {
    if (!this.canAsk(verifier, round)) return;
    const { rounds, proposal, hasRealCards, isRoundOpen } = this.state;
    const { answers } = round ?? { answers: [] };
    const noted = answers.find((each) => each.verifier === verifier);
    if (!noted) answers.push({ verifier, passes: hasRealCards || this.puzzle.answer(verifier, proposal) });
    else if (noted.passes) noted.passes = false;
    else answers.splice(answers.indexOf(noted), 1);
    if (!round) rounds.push({ proposal, answers });
    const staysOpen = !round || (isRoundOpen && rounds.at(-1).answers.length > 0);
    this.change({ rounds: rounds.filter((each) => each.answers.length), isRoundOpen: staysOpen });
  }

  toggle(name) {
    const { struck } = this.state;
    this.change({ struck: struck.includes(name) ? struck.filter((each) => each !== name) : [...struck, name] });
  }
}
