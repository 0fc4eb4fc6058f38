// Puzzle ids, exactly as puzzles/ids.py writes and reads them. That module describes the format.
/* exported optionsOf, idOf, isAnId, puzzleWithId, addressOf, puzzleOfCards, puzzleAt */
/* global MODES, SYMBOLS, VERIFIER_COUNTS, common, isOneCode, Puzzle, Refusal, digest, validChoices */

const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const ID_VERSION = 1;
const HASHES = 1n << 15n;
const CARD_RANGES = [48, 199];

function checkCharacter(values) {
  return values.reduce((check, value) => ((check ^ value) << 1) ^ ((check ^ value) & 16 ? 0b100101 : 0), 1);
}

function hashOf(mode, symbol, faceUp, picks) {
  const cards = faceUp.flat().map((card) => `${card.number}:${card.options.map(({ table }) => table.toString(16))}`);
  return digest("id", mode, SYMBOLS[symbol], ...cards, ...picks) % HASHES;
}

function maskOf(hash, verifier, count) {
  return Number(digest(hash, verifier) % BigInt(count));
}

function base32(number, least) {
  return [...number.toString(32).padStart(least, "0")].map((character) => parseInt(character, 32));
}

function optionsOf(cards) {
  return cards.flatMap((card) => card.options);
}

function idOf({ mode, symbol, verifiers }) {
  const faceUp = verifiers.map(({ cards }) => cards);
  const picks = verifiers.map(({ cards, option }) => optionsOf(cards).indexOf(option));
  const hash = hashOf(mode, symbol, faceUp, picks);
  const numbers = faceUp.flat().map((card) => card.number);
  const range = Math.max(...numbers) > CARD_RANGES[0] ? 1 : 0;
  const counts = faceUp.map((cards) => optionsOf(cards).length);
  const fields = [
    [MODES.indexOf(mode), MODES.length],
    [VERIFIER_COUNTS.indexOf(verifiers.length), VERIFIER_COUNTS.length],
    [symbol, SYMBOLS.length],
    [range, CARD_RANGES.length],
    ...numbers.map((number) => [number - 1, CARD_RANGES[range]]),
    ...counts.map((count, verifier) => [(picks[verifier] + maskOf(hash, verifier, count)) % count, count]),
  ];
  const packed = fields.reduceRight((number, [value, radix]) => number * BigInt(radix) + BigInt(value), 0n);
  const values = [ID_VERSION, ...base32(packed, 1), ...base32(hash, 3)];
  const text = [...values, checkCharacter(values)].map((value) => ALPHABET[value]).join("");
  const groups = Math.ceil(text.length / 5);
  const startOf = (group) => Math.floor((text.length * group) / groups);
  return Array.from({ length: groups }, (_, group) => text.slice(startOf(group), startOf(group + 1))).join("-");
}

function valuesOfId(typed) {
  const bare = typed.normalize("NFKC").toUpperCase().replace(/[\s\p{P}−]/gu, "");
  return [...bare.replace(/O/g, "0").replace(/[IL]/g, "1")].map((character) => ALPHABET.indexOf(character));
}

function isAnId(typed) {
  const values = valuesOfId(typed);
  const isWhole = values.length > 7 && values.length <= 40 && !values.includes(-1) && values[0] === ID_VERSION;
  return isWhole && checkCharacter(values.slice(0, -1)) === values.at(-1);
}

function puzzleWithId(typed, kit) {
  if (!isAnId(typed)) throw new Refusal("play_bad_id");
  const whole = valuesOfId(typed).slice(1, -1).reduce((number, value) => number * 32n + BigInt(value), 0n);
  const hash = whole % HASHES;
  let packed = whole / HASHES;

  function take(radix) {
    const value = Number(packed % BigInt(radix));
    packed /= BigInt(radix);
    return value;
  }

  const mode = MODES[take(MODES.length)];
  const length = VERIFIER_COUNTS[take(VERIFIER_COUNTS.length)];
  const symbol = take(SYMBOLS.length);
  const range = CARD_RANGES[take(CARD_RANGES.length)];
  const takeCard = () => kit.card(take(range) + 1);
  const faceUp = Array.from({ length }, () => (mode === "extreme" ? [takeCard(), takeCard()] : [takeCard()]));
  const picks = faceUp.map((cards, verifier) => {
    const count = optionsOf(cards).length;
    return (take(count) + count - maskOf(hash, verifier, count)) % count;
  });
  const verifiers = faceUp.map((cards, verifier) => ({ cards, option: optionsOf(cards)[picks[verifier]] }));
  const puzzle = new Puzzle(mode, symbol, verifiers);
  const fits = packed === 0n && hash === hashOf(mode, symbol, faceUp, picks) && isOneCode(common(puzzle.tables));
  if (!fits) throw new Refusal("play_other_cards");
  if (!verifiers.every(({ option }) => option.grid)) throw new Refusal("play_no_grid");
  return puzzle;
}

// A puzzle of which only the criteria cards are known has no id. It goes by an address such as extreme:5+16,1+14,...
function addressOf(puzzle) {
  if (puzzle.isKnown) return idOf(puzzle);
  return `${puzzle.mode}:${puzzle.faceUp.map((cards) => cards.map((card) => card.number).join("+"))}`;
}

function puzzleOfCards(mode, groups, kit) {
  const numbers = groups.flat();
  const isWhole = groups.every((group) => group.length === (mode === "extreme" ? 2 : 1));
  if (!isWhole || !VERIFIER_COUNTS.includes(groups.length) || new Set(numbers).size < numbers.length) throw new Refusal("play_bad_list");
  const puzzle = new Puzzle(mode, 0, groups.map((group) => ({ cards: group.map((number) => kit.card(number)) })));
  if (validChoices(puzzle.faceUp).next().done) throw new Refusal("play_invalid");
  return puzzle;
}

function puzzleAt(address, kit) {
  const [mode, cards] = address.split(":");
  if (!MODES.includes(mode) || !cards) return puzzleWithId(address, kit);
  return puzzleOfCards(mode, cards.split(",").map((group) => group.split("+").map(Number)), kit);
}
