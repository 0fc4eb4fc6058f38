// Reads a puzzle as a player types or pastes it. Pasted text is read as puzzles/pasted.py reads it.
/* exported numbersIn, typedPuzzle */
/* global LETTERS, VERIFIER_COUNTS, isAnId, isValid, optionsOf, puzzleAt, puzzleOfCards, puzzleWithId, Puzzle, Refusal,
   byNumber */

const LAST_CARD_NUMBER = 199;
const LAST_PUBLISHED_CARD = 48;
const PUBLISHERS_ID = /#\s*[A-Z][4-6][0-9A-Z]( ?[0-9A-Z]{1,3}\b)?/i;
const ID_IN_A_TEXT = /(?<=#)[0-9A-Z-]+|\b1[0-9A-Z]{2,4}(?:-[0-9A-Z]{3,5})+/gi;
const ADDRESS_OF_CARDS = /(?<=#)[a-z]+:[\d,+]+/;
const FIGURES = String.raw`[\s:.]*((?:\d{1,4}[\s+,]+){0,2}\d{3,7})[\s,;]*`;
const SETUP = new RegExp(`a${FIGURES}b${FIGURES}c${FIGURES}d${FIGURES}(?:e${FIGURES}(?:f${FIGURES})?)?`, "i");

function figuresIn(text) {
  return text.normalize("NFKC").match(/\d+/g) ?? [];
}

function numbersIn(text) {
  return figuresIn(text).map(Number);
}

function typedPuzzle(typed, isNightmare, kit) {
  const text = typed.normalize("NFKC");
  if (/^\W*\d{1,4}\W*$/.test(text)) return bookletPuzzle(numbersIn(text)[0], kit);
  const address = text.match(ADDRESS_OF_CARDS)?.[0] ?? text.match(ID_IN_A_TEXT)?.find(isAnId);
  if (address) return puzzleAt(address, kit);
  const pasted = pastedSetup(text, kit);
  if (pasted) return pasted;
  const numbers = numbersIn(text.replace(PUBLISHERS_ID, " "));
  const hasLetters = /[A-Z]/i.test(text);
  const looksLikeAnId = /^\W*[1IL]|#1/i.test(text) && !/[,;]/.test(text) && !numbers.some((number) => kit.grids.has(number));
  if (hasLetters && (isAnId(text) || looksLikeAnId)) return puzzleWithId(text, kit);
  if (numbers.some((number) => number > LAST_CARD_NUMBER)) return listedPuzzle(numbers, isNightmare, kit);
  if (numbers.length <= VERIFIER_COUNTS.at(-1)) return puzzleOfCards(isNightmare ? "nightmare" : "classic", inGroups(numbers, 1), kit);
  return puzzleOfCards("extreme", inGroups(numbers, 2), kit);
}

function inGroups(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, group) => items.slice(size * group, size * (group + 1)));
}

// Returns each way to part some figures into so many of the published cards: 214 may be 2 and 14, or 21 and 4.
function waysToPart([figure, ...later], count) {
  if (!figure || !count) return !figure && !count ? [[]] : [];
  return [1, 2].filter((length) => length <= figure.length).flatMap((length) => {
    const card = Number(figure.slice(0, length));
    if (figure[0] === "0" || card > LAST_PUBLISHED_CARD) return [];
    return waysToPart([figure.slice(length), ...later].filter(Boolean), count - 1).map((others) => [card, ...others]);
  });
}

function everyCombination([ways, ...later]) {
  return ways ? ways.flatMap((way) => everyCombination(later).map((others) => [...way, ...others])) : [[]];
}

// Returns the puzzle of a text from the publisher's site, or null if it has no verifiers' letters with their numbers.
function pastedSetup(text, kit) {
  const found = SETUP.exec(text);
  if (!found) return null;
  const entries = found.slice(1).filter(Boolean);
  const numbers = entries.map((entry) => Number(entry.slice(-3)));
  const cards = entries.map((entry) => figuresIn(entry.slice(0, -3)));
  const before = figuresIn(text.slice(0, found.index));
  const isNightmare = cards.every((figures) => !figures.length);
  const readingsByMode = isNightmare
    ? [numbers.flatMap((_, index) => waysToPart(before.slice(-index - 1), numbers.length))]
    : [1, 2].map((each) => everyCombination(cards.map((figures) => waysToPart(figures, each))));
  let refusal = null;
  for (const readings of readingsByMode) {
    const fitting = new Map();
    for (const reading of readings) {
      try {
        const puzzle = listedPuzzle([...reading, ...numbers], isNightmare, kit);
        fitting.set(String(puzzle.faceUp.map((each) => each.map((card) => card.number).sort().join("+"))), puzzle);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusal ??= error;
      }
    }
    const [one, other] = fitting.keys();
    if (other) throw new Refusal("play_ambiguous", { one, other });
    if (one) return fitting.get(one);
  }
  if (refusal) throw refusal;
  return null;
}

// Older booklets all count from 1, and a number then means the newest one's puzzle.
function bookletPuzzle(number, kit) {
  const printed = kit.printed.findLast((each) => each.number === number);
  if (!printed) throw new Refusal("play_no_puzzle", { number });
  return puzzleWithId(printed.id, kit);
}

// A number's size tells a criteria card from a Verification card, so they may be typed by rows or by columns.
function listedPuzzle(typed, isNightmare, kit) {
  const criteria = typed.filter((number) => number <= LAST_CARD_NUMBER);
  const numbers = typed.filter((number) => number > LAST_CARD_NUMBER);
  const isExtreme = criteria.length === 2 * numbers.length && !isNightmare;
  const hasAll = VERIFIER_COUNTS.includes(numbers.length) && (isExtreme || criteria.length === numbers.length);
  if (!hasAll || new Set(criteria).size < criteria.length) throw new Refusal("play_bad_list");
  const cards = criteria.map((number) => kit.card(number));
  const grids = numbers.map((number) => {
    if (!kit.grids.has(number)) throw new Refusal("play_no_number", { number });
    return kit.grids.get(number);
  });
  const symbol = grids[0].numbers.indexOf(numbers[0]);
  const stray = numbers.find((number, verifier) => grids[verifier].numbers[symbol] !== number);
  if (stray) throw new Refusal("play_other_symbol", { number: stray });

  let puzzle;
  if (isNightmare) {
    const verifiers = inAnyOrder(cards.sort(byNumber), grids);
    if (!verifiers) throw new Refusal("play_invalid");
    puzzle = new Puzzle("nightmare", symbol, verifiers);
  } else if (isExtreme) {
    const inPairs = inGroups(cards, 2);
    const inRows = grids.map((_, verifier) => [cards[verifier], cards[grids.length + verifier]]);
    const fitsInRows = inRows.every((pair, verifier) => optionOn(pair, grids[verifier]));
    const fitsInPairs = inPairs.every((pair, verifier) => optionOn(pair, grids[verifier]));
    puzzle = new Puzzle("extreme", symbol, inOrder(fitsInRows && !fitsInPairs ? inRows : inPairs, grids, numbers));
  } else {
    puzzle = new Puzzle("classic", symbol, inOrder(cards.map((card) => [card]), grids, numbers));
  }
  if (!isValid(puzzle.tables)) throw new Refusal("play_invalid");
  return puzzle;
}

function optionOn(cards, grid) {
  const fitting = optionsOf(cards).filter((option) => option.grid && option.table === grid.table);
  return fitting.find((option) => option.grid === grid) ?? fitting[0];
}

function inOrder(faceUp, grids, numbers) {
  return faceUp.map((cards, verifier) => {
    const option = optionOn(cards, grids[verifier]);
    if (!option) throw new Refusal("play_misfit", { letter: LETTERS[verifier], number: numbers[verifier] });
    return { cards, option };
  });
}

// Returns the verifiers, each with the first card that leaves one for all the others, or null if there is no such way.
function inAnyOrder(cards, [grid, ...laterGrids]) {
  if (!grid) return [];
  for (const card of cards) {
    const option = optionOn([card], grid);
    const later = option && inAnyOrder(cards.filter((other) => other !== card), laterGrids);
    if (later) return [{ cards: [card], option }, ...later];
  }
  return null;
}
