// What a player can know: the valid setups that fit the face-up cards, and those that also fit some answers.
// An answer has a `verifier`, a `proposal` and whether it `passes`. A setup has each verifier's option, and its code.
/* exported firstOf, narrowed, NOTHING_CHOSEN, validChoices, agrees, setupsOfChoice, codesAmong, Reasoner */
/* global CODES, EVERY_CODE, isOneCode, onlyCode, optionsOf */

const ENOUGH_TO_JUDGE_A_QUESTION = 3000; // setups

function firstOf(items, most) {
  const taken = [];
  for (const item of items) {
    if (taken.length === most) break;
    taken.push(item);
  }
  return taken;
}

// Adds a table to a choice. `left` has the codes that pass so far, and `own` those that each table alone rules out.
// Returns null if the choice can no longer become valid.
function narrowed({ left, own }, table) {
  const after = left & table;
  if (after === 0n || after === left) return null;
  const stillOwn = own.map((codes) => codes & table);
  return stillOwn.includes(0n) ? null : { left: after, own: [...stillOwn, left ^ after] };
}

const NOTHING_CHOSEN = { left: EVERY_CODE, own: [] };

// Yields each valid choice of an option for every place on the table. Options of one place with one table count once.
function* validChoices(faceUp) {
  const places = faceUp.map((cards) => [...new Map(optionsOf(cards).map((option) => [option.table, option])).values()]);

  function* extend(options, state) {
    if (options.length === places.length) {
      if (isOneCode(state.left)) yield { options, code: onlyCode(state.left) };
      return;
    }
    for (const option of places[options.length]) {
      const next = narrowed(state, option.table);
      if (next) yield* extend([...options, option], next);
    }
  }

  yield* extend([], NOTHING_CHOSEN);
}

function agrees(option, verifier, answers) {
  return answers.every((each) => each.verifier !== verifier || option.passes[each.proposal] === each.passes);
}

// Yields the setups of one choice that fit the answers. Only in Nightmare can its options lie in any order.
function* setupsOfChoice(choice, mode, answers, placed = []) {
  if (placed.length === choice.options.length) {
    yield { options: placed, code: choice.code };
    return;
  }
  const candidates = mode === "nightmare" ? choice.options : [choice.options[placed.length]];
  for (const option of candidates) {
    if (!placed.includes(option) && agrees(option, placed.length, answers)) {
      yield* setupsOfChoice(choice, mode, answers, [...placed, option]);
    }
  }
}

function codesAmong(setups) {
  return [...new Set(setups.map(({ code }) => code))].sort((one, other) => one - other);
}

// Reasons about one puzzle as a perfect player would, who never looks at the face-down cards.
class Reasoner {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.choices = [...validChoices(puzzle.faceUp)];
  }

  #setups(answers, mostOfEachChoice) {
    return this.choices.flatMap((choice) => firstOf(setupsOfChoice(choice, this.puzzle.mode, answers), mostOfEachChoice));
  }

  codesLeft(answers) {
    return codesAmong(this.#setups(answers, 1));
  }

  // Returns after how many of the answers only one code was left, or null if more are left after all of them.
  knownAfter(answers) {
    for (let count = 0; count <= answers.length; count += 1) {
      if (this.codesLeft(answers.slice(0, count)).length === 1) return count;
    }
    return null;
  }

  // Returns the question that splits the setups most evenly, or null if the code is known or no setup fits.
  goodQuestion(answers) {
    if (this.codesLeft(answers).length < 2) return null;
    const setups = this.#setups(answers, Math.ceil(ENOUGH_TO_JUDGE_A_QUESTION / this.choices.length));
    const questions = this.puzzle.verifiers.flatMap((_, verifier) =>
      CODES.map((proposal) => {
        const ticks = setups.reduce((count, { options }) => count + options[verifier].passes[proposal], 0);
        return { verifier, proposal, unevenness: Math.abs(2 * ticks - setups.length) };
      }));
    return questions.reduce((best, question) => (question.unevenness < best.unevenness ? question : best));
  }
}
