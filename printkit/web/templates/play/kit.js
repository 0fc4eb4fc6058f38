// The cards that the owner has, and the puzzles that are made of them.
/* exported Refusal, Kit, byNumber, Puzzle */
/* global CODES, LEVELS, common, onlyCode */

const FIRST_LONG_NUMBER = 10000;

// A refusal is a mistake in what a player gave. Its key names the words that say so.
class Refusal extends Error {
  constructor(key, values = {}) {
    super(key);
    this.key = key;
    this.values = values;
  }
}

class Kit {
  constructor(data) {
    const grids = data.grids.map(({ numbers, truth }) => ({ numbers, table: BigInt(`0x${truth}`) }));
    this.grids = new Map(grids.flatMap((grid) => grid.numbers.map((number) => [number, grid])));
    this.cards = new Map(data.cards.map((card) => [card.number, this.#withOptions(card)]));
    this.booklets = data.booklets;
    this.printed = data.booklets.flatMap((booklet) =>
      booklet.chapters.flatMap((chapter) =>
        Object.entries(chapter.puzzles).map(([number, id]) => ({ number: Number(number), id, booklet, chapter }))));
  }

  #withOptions(entry) {
    const card = { ...entry, rank: LEVELS.indexOf(entry.level) };
    card.options = entry.options.map(({ truth, verification, words, box }, index) => {
      const table = BigInt(`0x${truth}`);
      const passes = CODES.map((code) => Boolean((table >> BigInt(code)) & 1n));
      const letter = "abcdefghi"[index];
      return { card, letter, name: `${card.number}${letter}`, table, passes, grid: this.grids.get(verification), words, box };
    });
    const hasShortNumbers = card.options.some((option) => option.grid?.numbers[0] < FIRST_LONG_NUMBER);
    card.verificationLook = hasShortNumbers ? null : card.mark;
    return card;
  }

  card(number) {
    if (!this.cards.has(number)) throw new Refusal("play_no_card", { number });
    return this.cards.get(number);
  }
}

function byNumber(one, other) {
  return one.number - other.number;
}

// Each verifier has its face-up `cards`, and the `option` of one of them that lies face down. A player may give the
// criteria cards alone, and the options and the code are then not known.
class Puzzle {
  constructor(mode, symbol, verifiers) {
    this.mode = mode;
    this.symbol = symbol; // which of a Verification card's four numbers
    this.verifiers = verifiers;
    this.isKnown = verifiers.every(({ option }) => option);
    this.tables = this.isKnown ? verifiers.map(({ option }) => option.table) : [];
    this.code = this.isKnown ? onlyCode(common(this.tables)) : null;
  }

  // In Nightmare the cards lie in number order, whichever verifier uses which.
  get faceUp() {
    const cards = this.verifiers.map((verifier) => verifier.cards);
    return this.mode === "nightmare" ? cards.sort(([one], [other]) => byNumber(one, other)) : cards;
  }

  get numbers() {
    return this.verifiers.map(({ option }) => option.grid.numbers[this.symbol]);
  }

  // A verifier has the level of its harder card, and too few hard ones make a puzzle standard.
  get level() {
    const ranks = this.verifiers.map(({ cards }) => Math.max(...cards.map((card) => card.rank)));
    if (ranks.filter((rank) => LEVELS[rank] === "hard").length >= ranks.length - 2) return "hard";
    return ranks.some(Boolean) ? "standard" : "easy";
  }

  // Two puzzles with the same key are the same to solve.
  get key() {
    return this.tables.map(String).sort().join();
  }

  answer(verifier, proposal) {
    return this.verifiers[verifier].option.passes[proposal];
  }
}
