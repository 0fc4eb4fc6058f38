// One game of one puzzle. Its `state` is the note sheet of whoever has the phone. Every change is saved, and then
// announced to `onChange`.
/* exported Game, LESSON */
/* global DATA, QUESTIONS_PER_ROUND, Party, addressOf, puzzleAt, recall, remember */

const LESSON = "lesson#"; // before an id, it opens the guided game
const BLANK_SHEET = {
  hasRealCards: false, // so the player enters the answers
  rounds: [], // each with its proposal, and its answers in the order that they were asked
  proposal: 0,
  isRoundOpen: false,
  struck: [], // the names of all that is crossed off
  hints: [], // as they were given
  showsCodes: false,
  wasHelped: false,
  claim: null,
  hasSeenTheSolution: false,
  lessonStep: 0,
};

class Game {
  constructor(address, kit, onChange) {
    this.puzzle = puzzleAt(address.replace(LESSON, ""), kit);
    this.id = addressOf(this.puzzle);
    this.isLesson = address.startsWith(LESSON) && this.id === DATA.lesson?.id;
    this.address = this.isLesson ? LESSON + this.id : this.id;
    this.party = new Party(this.address, onChange);
    this.onChange = onChange;
  }

  get #sheetKey() {
    return this.party.state ? `${this.address}/${this.party.holder}` : this.address;
  }

  get state() {
    return { ...structuredClone(BLANK_SHEET), hasRealCards: !this.puzzle.isKnown, ...recall(this.#sheetKey) };
  }

  change(changes) {
    const state = { ...this.state, ...changes };
    remember(this.#sheetKey, { ...state, isSolved: this.puzzle.isKnown && state.claim === this.puzzle.code });
    this.onChange();
  }

  restart() {
    const wasHelped = this.isOver || this.state.wasHelped;
    this.party.state?.names.forEach((_, seat) => remember(`${this.address}/${seat}`, null));
    remember(this.address, { wasHelped });
    this.party.end();
  }

  get hasBegun() {
    const { rounds, struck, hints, lessonStep } = this.state;
    return Boolean(this.party.state || rounds.length || struck.length || hints.length || lessonStep) || this.isOver;
  }

  get isOver() {
    const { claim, hasSeenTheSolution } = this.state;
    return this.party.state ? this.party.state.step === "over" : claim !== null || hasSeenTheSolution;
  }

  get answers() {
    return this.state.rounds.flatMap(({ proposal, answers }, round) => answers.map((each) => ({ ...each, proposal, round })));
  }

  get misread() {
    const isWrong = ({ verifier, proposal, passes }) => passes !== this.puzzle.answer(verifier, proposal);
    return this.puzzle.isKnown ? this.answers.filter(isWrong) : [];
  }

  // The index of the round that the next answer goes into. A round goes on while its proposal stands, so a digit that
  // was changed by mistake can be changed back.
  get currentRound() {
    const { rounds, proposal, isRoundOpen } = this.state;
    return isRoundOpen && rounds.at(-1)?.proposal === proposal ? rounds.length - 1 : rounds.length;
  }

  answersIn(round) {
    return this.state.rounds[round]?.answers ?? [];
  }

  get lessonStep() {
    return this.isLesson && !this.isOver ? DATA.lesson.steps[this.state.lessonStep] : null;
  }

  // Among others, a turn has one proposal.
  get canPropose() {
    const { state } = this.party;
    return !this.isLesson && (!state || (state.step === "questions" && !this.state.isRoundOpen));
  }

  get canClaim() {
    if (this.party.state) return this.party.state.step === "claims";
    return this.puzzle.isKnown && (!this.isLesson || this.lessonStep === DATA.lesson.steps.at(-1));
  }

  canAsk(verifier, round) {
    if (this.isOver || this.party.state?.step === "claims") return false;
    if (this.isLesson) return this.lessonStep.asks === verifier;
    const answers = this.answersIn(round);
    return answers.some((each) => each.verifier === verifier) ? this.state.hasRealCards : answers.length < QUESTIONS_PER_ROUND;
  }

  // Notes an answer in a round, or with null takes it out again.
  note(verifier, round, passes) {
    const { rounds, proposal, isRoundOpen } = this.state;
    const isNew = round === rounds.length;
    if (isNew) rounds.push({ proposal, answers: [] });
    const { answers } = rounds[round];
    const noted = answers.find((each) => each.verifier === verifier);
    if (noted) noted.passes = passes;
    else answers.push({ verifier, passes });
    rounds[round].answers = answers.filter((each) => each.passes !== null);
    const staysOpen = (isNew || isRoundOpen) && rounds.at(-1).answers.length > 0;
    this.change({ rounds: rounds.filter((each) => each.answers.length), isRoundOpen: staysOpen });
  }

  correctDigits(round, proposal) {
    const { rounds } = this.state;
    rounds[round].proposal = proposal;
    this.change(round === this.currentRound ? { rounds, proposal } : { rounds });
  }

  endRound() {
    this.change({ isRoundOpen: false });
    if (this.party.state) this.party.endTurn();
  }

  toggle(name) {
    const { struck } = this.state;
    this.change({ struck: struck.includes(name) ? struck.filter((each) => each !== name) : [...struck, name] });
  }

  // The sheet then has just what the lesson has crossed off, whatever the learner did.
  advanceLesson() {
    const lessonStep = this.state.lessonStep + 1;
    const next = DATA.lesson.steps[lessonStep];
    const isRoundOpen = this.state.isRoundOpen && (next.asks !== null || next.card !== null);
    this.change({ lessonStep, struck: this.lessonStep.struck, proposal: next.proposal, isRoundOpen });
  }
}
