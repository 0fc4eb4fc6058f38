// Deals a puzzle: it picks a code, and then draws options that pass it until no other code is left.
// A request has a `mode`, a `level`, a number of `verifiers`, a `seed`, and the cards that it is `withCards` and
// `withoutCards`. With `aNewCard`, it shows one of the cards that this kit added.
/* exported Dealer */
/* global CODES, LEVELS, SYMBOLS, isOneCode, Puzzle, byNumber, countOfSetups, NOTHING_CHOSEN, codesAmong, firstOf,
   narrowed, validChoices, digest */

const MOST_TRIES = 1000;
const MOST_STEPS = 300_000; // of the search that follows if those find nothing
const STEPS_FOR_A_PUZZLE = 100;
const TRIES_FOR_A_CODE = 40;
const ENOUGH_CANDIDATES = 12;
const CHOICES_LOOKED_AT = 100;
const QUICK_TO_RATE = { classic: 48, extreme: 96, nightmare: 240 }; // setups

// The same seed makes the same choices in every browser, so all who have the file share the puzzle of the day.
class Chance {
  constructor(seed) {
    this.state = Number(digest(seed) % 2147483646n) + 1;
  }

  below(bound) {
    this.state = (this.state * 48271) % 2147483647; // Park and Miller's generator
    return Math.floor((this.state / 2147483647) * bound);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  shuffled(items) {
    const rest = [...items];
    return items.map(() => rest.splice(this.below(rest.length), 1)[0]);
  }
}

class Dealer {
  constructor(kit, request) {
    this.request = request;
    this.chance = new Chance(request.seed);
    this.rank = LEVELS.indexOf(request.level);
    this.atLevel = { easy: 0, standard: 1, hard: request.verifiers - 2 }[request.level];
    this.wanted = request.withCards.map((number) => kit.card(number));
    const allowed = [...kit.cards.values()].filter((card) => !request.withoutCards.includes(card.number));
    this.cards = allowed.filter((card) => card.rank <= this.rank);
    this.newCards = request.aNewCard ? this.cards.filter((card) => card.is_new) : [];
  }

  // Returns the best of a few puzzles, or null if none was found. None has one of the `printed` keys, and one that
  // has been `dealt` before comes again only if no other does.
  deal(printed, dealt) {
    if (!this.#hasCardsEnough()) return null;
    const candidates = [];
    for (const puzzle of this.#attempts(() => candidates.length > 0)) {
      if (printed.has(puzzle.key)) continue;
      const choices = firstOf(validChoices(puzzle.faceUp), CHOICES_LOOKED_AT);
      const codes = codesAmong(choices).length;
      if (codes < 2) continue; // the face-up cards would give it away
      const excess = Math.max(0, countOfSetups(choices.length, puzzle) - QUICK_TO_RATE[puzzle.mode]);
      const flaws = [Number(dealt.has(puzzle.key)), Number(codes === 2), excess];
      if (!flaws.some(Boolean)) return puzzle;
      if (candidates.push({ puzzle, flaws }) === ENOUGH_CANDIDATES) break;
    }
    const firstDifference = (one, other) => one.flaws.map((flaw, at) => flaw - other.flaws[at]).find(Boolean) ?? 0;
    return candidates.sort(firstDifference)[0]?.puzzle ?? null;
  }

  #hasCardsEnough() {
    const places = this.request.verifiers * (this.request.mode === "extreme" ? 2 : 1);
    const ofTheLevel = this.cards.filter((card) => card.rank === this.rank);
    return this.wanted.length <= places && places <= new Set([...this.cards, ...this.wanted]).size && ofTheLevel.length >= this.atLevel;
  }

  // Random draws soon find a puzzle where there are many. Where there are few or none, trying all is the quicker way.
  *#attempts(hasFoundOne) {
    let code;
    for (let tries = 0; tries < MOST_TRIES; tries += 1) {
      if (tries % TRIES_FOR_A_CODE === 0) code = this.chance.pick(CODES);
      const puzzle = this.#tryFor(code);
      if (!puzzle) continue;
      yield puzzle;
      code = this.chance.pick(CODES);
    }
    const others = this.chance.shuffled(this.cards.filter((card) => !this.wanted.includes(card)));
    others.sort((one, other) => other.rank - one.rank);
    this.stepsLeft = MOST_STEPS;
    for (const options of this.#everyChoice([...this.wanted, ...others], [], NOTHING_CHOSEN)) {
      if (hasFoundOne()) return;
      this.stepsLeft -= STEPS_FOR_A_PUZZLE;
      const puzzle = this.#puzzleOf(options, this.wanted, others);
      if (puzzle && (!this.newCards.length || puzzle.faceUp.flat().some((card) => card.is_new))) yield puzzle;
    }
  }

  *#everyChoice(cards, chosen, state) {
    const toGo = this.request.verifiers - chosen.length;
    if (!toGo) {
      yield chosen;
      return;
    }
    const lacking = this.atLevel - chosen.filter(({ card }) => card.rank === this.rank).length;
    for (const [index, card] of cards.entries()) {
      const isWanted = this.wanted.includes(card);
      if (this.stepsLeft < 0 || cards.length - index < toGo || (lacking > 0 && !isWanted && card.rank < this.rank)) return;
      this.stepsLeft -= card.options.length;
      for (const option of card.options) {
        const next = option.grid && narrowed(state, option.table);
        if (next && isOneCode(next.left) === (toGo === 1)) yield* this.#everyChoice(cards.slice(index + 1), [...chosen, option], next);
      }
      if (isWanted && this.request.mode !== "extreme") return; // only there can it be left out, as a decoy
    }
  }

  #tryFor(code) {
    const needsANewCard = this.newCards.length && !this.wanted.some((card) => card.is_new);
    const wanted = needsANewCard ? [...this.wanted, this.chance.pick(this.newCards)] : this.wanted;
    // In Extreme a wanted card is the decoy half the time. Otherwise asking for it would give its verifier away.
    const trueCards = wanted.filter(() => this.request.mode !== "extreme" || this.chance.below(2));
    const others = this.cards.filter((card) => !wanted.includes(card));
    const options = this.#drawOptions(code, trueCards, others);
    return options && this.#puzzleOf(options, wanted, others);
  }

  #puzzleOf(options, wanted, others) {
    const verifiers = this.#layOut(options, wanted, others);
    if (!verifiers) return null;
    const puzzle = new Puzzle(this.request.mode, this.chance.below(SYMBOLS.length), verifiers);
    const hasAll = wanted.every((card) => puzzle.faceUp.flat().includes(card));
    return hasAll && puzzle.level === this.request.level ? puzzle : null;
  }

  #drawOptions(code, trueCards, others) {
    const chosen = [];
    let state = NOTHING_CHOSEN;
    for (let toGo = this.request.verifiers; toGo > 0; toGo -= 1) {
      const cards = chosen.length < trueCards.length ? [trueCards[chosen.length]] : this.#usable(others, chosen, toGo);
      const fits = (option) => {
        const next = option.grid && option.passes[code] && narrowed(state, option.table);
        return next && isOneCode(next.left) === (toGo === 1);
      };
      const option = this.chance.pick(cards.flatMap((card) => card.options.filter(fits)));
      if (!option) return null;
      chosen.push(option);
      state = narrowed(state, option.table);
    }
    return chosen;
  }

  #usable(cards, chosen, toGo) {
    const lacking = this.atLevel - chosen.filter(({ card }) => card.rank === this.rank).length;
    const unused = cards.filter((card) => chosen.every((option) => option.card !== card));
    const inLevel = lacking < toGo ? unused : unused.filter((card) => card.rank === this.rank);
    const mustBeAlike = this.request.mode === "nightmare" && chosen.length;
    return mustBeAlike ? inLevel.filter((card) => card.verificationLook === chosen[0].card.verificationLook) : inLevel;
  }

  // Puts the cards in an order that tells nothing. So does the length of a Verification number: a long one among
  // short ones, or another deck's mark, would show which card it belongs to.
  #layOut(options, wanted, others) {
    const verifiers = options.map((option) => ({ cards: [option.card], option }));
    const isAlike = (card, other) => card.verificationLook === other.verificationLook;
    if (this.request.mode === "nightmare") {
      return options.every(({ card }) => isAlike(card, options[0].card)) ? this.chance.shuffled(verifiers) : null;
    }
    if (this.request.mode === "extreme") {
      const spare = [...wanted, ...this.chance.shuffled(others)].filter((card) => options.every((each) => each.card !== card));
      for (const { cards } of this.chance.shuffled(verifiers)) {
        const fitting = spare.filter((card) => isAlike(card, cards[0]));
        const decoy = fitting.find((card) => wanted.includes(card) || card.rank === cards[0].rank) ?? fitting[0];
        if (!decoy) return null;
        cards.push(...spare.splice(spare.indexOf(decoy), 1));
        cards.sort(byNumber);
      }
    }
    return verifiers.sort((one, other) => byNumber(one.cards[0], other.cards[0]));
  }
}
