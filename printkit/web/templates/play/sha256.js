// SHA-256, which ids depend on. A browser lends its own only to secure pages, and one shared on a home network isn't.
/* exported digest */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number += 1) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
const fractionBits = (value) => Math.floor((value % 1) * 2 ** 32);
const FIRST_STATE = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));
const rotated = (word, bits) => (word >>> bits) | (word << (32 - bits));

function padded(bytes) {
  const message = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  message.set([...bytes, 0x80]);
  const view = new DataView(message.buffer);
  view.setUint32(message.length - 4, bytes.length * 8);
  return view;
}

function schedule(message, start) {
  const words = Array.from({ length: 16 }, (_, index) => message.getUint32(start + 4 * index));
  while (words.length < 64) {
    const early = words.at(-15);
    const late = words.at(-2);
    const first = rotated(early, 7) ^ rotated(early, 18) ^ (early >>> 3);
    const second = rotated(late, 17) ^ rotated(late, 19) ^ (late >>> 10);
    words.push((words.at(-16) + first + words.at(-7) + second) >>> 0);
  }
  return words;
}

function afterRound([a, b, c, d, e, f, g, h], word, round) {
  const mixedE = rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25);
  const mixedA = rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22);
  const choice = (e & f) ^ (~e & g);
  const majority = (a & b) ^ (a & c) ^ (b & c);
  const carried = h + mixedE + choice + ROUND_CONSTANTS[round] + word;
  return [(carried + mixedA + majority) >>> 0, a, b, c, (d + carried) >>> 0, e, f, g];
}

// Returns a BigInt of 256 bits that follows from the parts alone, as `digest` in chance.py does.
function digest(...parts) {
  const message = padded(new TextEncoder().encode(parts.join("|")));
  let state = FIRST_STATE;
  for (let start = 0; start < message.byteLength; start += 64) {
    const mixed = schedule(message, start).reduce(afterRound, state);
    state = state.map((word, index) => (word + mixed[index]) >>> 0);
  }
  return state.reduce((number, word) => (number << 32n) | BigInt(word), 0n);
}
