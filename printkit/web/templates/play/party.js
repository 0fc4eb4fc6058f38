// Two to four players at one puzzle: who must have the phone, who is out, and who has won. A seat is a player's index.
// A round's steps are "questions", "thumbs" and "claims", and the last round ends in "over". With real cards the phone
// is only the referee, so a round begins at the thumbs.
/* exported Party */
/* global recall, remember */

class Party {
  constructor(address, onChange) {
    this.key = `${address}/party`;
    this.onChange = onChange;
  }

  // It is null while one plays alone.
  get state() {
    return recall(this.key);
  }

  #save(state) {
    remember(this.key, state);
    this.onChange();
  }

  start(names, hasRealCards) {
    this.#save(withNextRound({ names, hasRealCards, round: 0, claims: [] }));
  }

  end() {
    this.#save(null);
  }

  // The seat whose turn it is to ask or to claim, if it is anyone's.
  get holder() {
    return this.state.queue[0];
  }

  get seatsLeft() {
    return seatsLeftIn(this.state);
  }

  endTurn() {
    const { state } = this;
    const queue = state.queue.slice(1);
    this.#save({ ...state, queue, step: queue.length ? "questions" : "thumbs" });
  }

  showThumbs(seatsUp) {
    const { state } = this;
    this.#save(seatsUp.length ? { ...state, step: "claims", queue: seatsUp } : withNextRound(state));
  }

  claim(isRight, questions) {
    const { queue, claims, round } = this.state;
    const state = { ...this.state, queue: queue.slice(1), claims: [...claims, { seat: queue[0], isRight, questions, round }] };
    const isDecided = state.claims.some((claim) => claim.isRight) || seatsLeftIn(state).length < 2;
    if (state.queue.length) this.#save(state);
    else this.#save(isDecided ? { ...state, step: "over" } : withNextRound(state));
  }

  get winners() {
    const right = this.state.claims.filter((claim) => claim.isRight);
    const fewest = Math.min(...right.map((claim) => claim.questions));
    return right.length ? right.filter((claim) => claim.questions === fewest).map((claim) => claim.seat) : this.seatsLeft;
  }
}

function seatsLeftIn({ names, claims }) {
  return [...names.keys()].filter((seat) => claims.every((claim) => claim.seat !== seat));
}

function withNextRound(state) {
  const opening = state.hasRealCards ? { step: "thumbs", queue: [] } : { step: "questions", queue: seatsLeftIn(state) };
  return { ...state, ...opening, round: state.round + 1 };
}
