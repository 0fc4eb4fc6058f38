// Codes, and truth tables over them. A code is its index among the 125, and a table is a BigInt with a bit for each.
export const DIGITS = ["triangle", "square", "circle"];
export const VALUES = [1, 2, 3, 4, 5];
export const LETTERS = "ABCDEF";
export const LEVELS = ["easy", "standard", "hard"];
export const MODES = ["classic", "extreme", "nightmare"];
export const SYMBOLS = ["lozenge", "pound", "slash", "currency"];
export const VERIFIER_COUNTS = [4, 5, 6];
export const QUESTIONS_PER_ROUND = 3;
export const CODES = Array.from({ length: 125 }, (_, code) => code);
export const EVERY_CODE = (1n << 125n) - 1n;

export function digitsOf(code) {
  return [25, 5, 1].map((weight) => (Math.floor(code / weight) % 5) + 1);
}

export function codeOf(digits) {
  return digits.reduce((code, digit) => code * 5 + digit - 1, 0);
}

export function codeName(code) {
  return digitsOf(code).join("");
}

export function common(tables) {
  return tables.reduce((left, table) => left & table, EVERY_CODE);
}

export function isOneCode(table) {
  return table !== 0n && (table & (table - 1n)) === 0n;
}

export function onlyCode(table) {
  return table.toString(2).length - 1;
}

// A choice of tables is valid if one code passes them all, and none of them can be left out.
export function isValid(tables) {
  const without = (index) => tables.filter((_, other) => other !== index);
  return isOneCode(common(tables)) && tables.every((_, index) => !isOneCode(common(without(index))));
}
