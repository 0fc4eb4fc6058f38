// Runs the searches away from the page, so that none can freeze it. Puzzles come and go as their addresses.
/* global Dealer, idOf, puzzleAt, Kit, ratingOf, Reasoner */

let kit;
let printed;
let last = {};

// A large puzzle's choices take a second to list, and the page asks several things of one puzzle.
function reasonerFor(id) {
  if (last.id !== id) last = { id, reasoner: new Reasoner(puzzleAt(id, kit)) };
  return last.reasoner;
}

const JOBS = {
  start(data) {
    kit = new Kit(data);
    printed = new Set(kit.printed.map(({ id }) => puzzleAt(id, kit).key));
  },
  deal(request, dealt) {
    const puzzle = new Dealer(kit, request).deal(printed, new Set(dealt));
    return puzzle && idOf(puzzle);
  },
  rate: (id) => ratingOf(reasonerFor(id)),
  codesLeft: (id, answers) => reasonerFor(id).codesLeft(answers),
  knownAfter: (id, answers) => reasonerFor(id).knownAfter(answers),
  goodQuestion: (id, answers) => reasonerFor(id).goodQuestion(answers),
};

self.onmessage = ({ data: { job, values } }) => self.postMessage(JOBS[job](...values));
