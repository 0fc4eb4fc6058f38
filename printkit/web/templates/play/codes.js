// Codes, and truth tables over them. A code is its index among the 125, and a table is a BigInt with a bit for each.
/* exported DIGITS, VALUES, LETTERS, LEVELS, MODES, SYMBOLS, VERIFIER_COUNTS, QUESTIONS_PER_ROUND, CODES, EVERY_CODE,
   digitsOf, codeOf, codeName, common, isOneCode, onlyCode, isValid */
const DIGITS = ["triangle", "square", "circle"];
const VALUES = [1, 2, 3, 4, 5];
const LETTERS = "ABCDEF";
const LEVELS = ["easy", "standard", "hard"];
const MODES = ["classic", "extreme", "nightmare"];
const SYMBOLS = ["lozenge", "pound", "slash", "currency"];
const VERIFIER_COUNTS = [4, 5, 6];
const QUESTIONS_PER_ROUND = 3;
const CODES = Array.from({ length: 125 }, (_, code) => code);
const EVERY_CODE = (1n << 125n) - 1n;

function digitsOf(code) {
  return [25, 5, 1].map((weight) => (Math.floor(code / weight) % 5) + 1);
}

function codeOf(digits) {
  return digits.reduce((code, digit) => code * 5 + digit - 1, 0);
}

function codeName(code) {
  return digitsOf(code).join("");
}

function common(tables) {
  return tables.reduce((left, table) => left & table, EVERY_CODE);
}

function isOneCode(table) {
  return table !== 0n && (table & (table - 1n)) === 0n;
}

function onlyCode(table) {
  return table.toString(2).length - 1;
}

// A choice of tables is valid if one code passes them all, and none of them can be left out.
function isValid(tables) {
  const without = (index) => tables.filter((_, other) => other !== index);
  return isOneCode(common(tables)) && tables.every((_, index) => !isOneCode(common(without(index))));
}
