// Reads a puzzle as a player types it: a booklet's number, an id, or its cards and Verification numbers.
/* exported numbersIn, typedPuzzle */
/* global LETTERS, VERIFIER_COUNTS, isValid, optionsOf, puzzleWithId, Puzzle, Refusal, byNumber */

const LAST_CARD_NUMBER = 199;
const PUBLISHERS_ID = /#\s*[A-Z][4-6][0-9A-Z]( ?[0-9A-Z]{1,3}\b)?/i;

function numbersIn(text) {
  return (text.normalize("NFKC").match(/\d+/g) ?? []).map(Number);
}

function typedPuzzle(text, isNightmare, kit) {
  if (/^\W*\d{1,4}\W*$/.test(text.normalize("NFKC"))) return bookletPuzzle(numbersIn(text)[0], kit);
  const numbers = numbersIn(text.replace(PUBLISHERS_ID, " "));
  try {
    return puzzleWithId(text.replace(/^.*\.html#/, ""), kit);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A list of numbers can have an id's check character by chance.
    const isLongEnoughForAList = numbers.length >= 2 * VERIFIER_COUNTS[0];
    const hasVerificationNumbers = numbers.filter((number) => kit.grids.has(number)).length >= VERIFIER_COUNTS[0];
    if (error.key !== "play_bad_id" && !(isLongEnoughForAList && hasVerificationNumbers)) throw error;
    const looksLikeAnId = /^\W*[1IL]/i.test(text) && /[A-Z]/i.test(text) && !/[,;\n]/.test(text);
    if (looksLikeAnId && !isLongEnoughForAList) throw error;
  }
  return publishedPuzzle(numbers, isNightmare, kit);
}

// Older booklets all count from 1, and a number then means the newest one's puzzle.
function bookletPuzzle(number, kit) {
  const printed = kit.printed.findLast((each) => each.number === number);
  if (!printed) throw new Refusal("play_no_puzzle", { number });
  return puzzleWithId(printed.id, kit);
}

// A number's size tells a criteria card from a Verification card, so they may be typed by rows or by columns.
function publishedPuzzle(typed, isNightmare, kit) {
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
    const inPairs = grids.map((_, verifier) => cards.slice(2 * verifier, 2 * verifier + 2));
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
