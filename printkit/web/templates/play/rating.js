// The two ratings that the page shows, as puzzles/rating.py defines them: the difficulty, and the par.
/* exported countOfSetups, ratingOf */
/* global CODES, setupsOfChoice */

const MOST_SETUPS_TO_RATE = 5000;
const RATING_STEPS = 15_000_000; // each puts one question to one setup
const QUESTIONS_PER_BIT = 0.85;
const HARDER_MODES = 1.5;
const QUESTIONS_TO_SPARE = 2;

class OutOfSteps extends Error {}

// Finds the fewest questions that always suffice to know the code. A subset is a sorted array of setups' indices.
class QuestionSearch {
  constructor(setups) {
    this.codes = setups.map(({ code }) => code);
    const questions = setups[0].options.flatMap((_, verifier) =>
      CODES.map((proposal) => setups.map(({ options }) => Number(options[verifier].passes[proposal]))));
    this.questions = [...new Map(questions.map((ticks) => [ticks.join(""), ticks])).values()];
    this.known = new Map();
    this.stepsLeft = RATING_STEPS;
  }

  #codesIn(subset) {
    return new Set(subset.map((setup) => this.codes[setup])).size;
  }

  // Returns the different ways in which the questions split a subset, the most even first.
  #splits(subset, questions) {
    this.stepsLeft -= subset.length * questions.length;
    if (this.stepsLeft < 0) throw new OutOfSteps();
    const splits = new Map();
    for (const question of questions) {
      const alike = subset.filter((setup) => question[setup] === question[subset[0]]);
      const others = subset.filter((setup) => question[setup] !== question[subset[0]]);
      const sides = alike.length > others.length ? [alike, others] : [others, alike];
      if (others.length) splits.set(String.fromCharCode(...others), { question, sides });
    }
    return [...splits.values()].sort((one, other) => one.sides[0].length - other.sides[0].length);
  }

  suffices(subset, depth, questions) {
    const codes = this.#codesIn(subset);
    if (codes === 1) return true;
    if (codes > 2 ** depth) return false;
    const key = String.fromCharCode(depth, ...subset);
    if (!this.known.has(key)) {
      const splits = this.#splits(subset, questions);
      const useful = splits.map(({ question }) => question);
      const couldDo = (side) => this.#codesIn(side) <= 2 ** (depth - 1);
      const does = (side) => this.suffices(side, depth - 1, useful);
      this.known.set(key, splits.some(({ sides }) => sides.every(couldDo) && sides.every(does)));
    }
    return this.known.get(key);
  }
}

function countOfSetups(choices, { mode, verifiers }) {
  const orders = mode === "nightmare" ? verifiers.reduce((product, _, index) => product * (index + 1), 1) : 1;
  return choices * orders;
}

// Returns the difficulty, or null if the puzzle is too large to search to the end.
function difficultyOf({ puzzle, choices }) {
  if (countOfSetups(choices.length, puzzle) > MOST_SETUPS_TO_RATE) return null;
  const setups = choices.flatMap((choice) => [...setupsOfChoice(choice, puzzle.mode, [])]);
  const search = new QuestionSearch(setups);
  let depth = 0;
  try {
    while (!search.suffices([...setups.keys()], depth, search.questions)) depth += 1;
  } catch (error) {
    if (error instanceof OutOfSteps) return null;
    throw error;
  }
  return depth;
}

// Python rounds a half to the even number, and the booklets' pars come from there.
function roundedToEven(value) {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

function ratingOf(reasoner) {
  const { faceUp, mode } = reasoner.puzzle;
  const shares = faceUp.flatMap((cards) => cards.map((card) => Math.log2(card.options.length) / cards.length));
  const classic = roundedToEven(QUESTIONS_PER_BIT * shares.reduce((sum, share) => sum + share));
  const usual = mode === "classic" ? classic : Math.ceil(HARDER_MODES * classic);
  const difficulty = difficultyOf(reasoner);
  return { difficulty, par: Math.max(usual, (difficulty ?? 0) + QUESTIONS_TO_SPARE) };
}
