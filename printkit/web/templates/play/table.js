// Shows a puzzle's setup as it lies on the table.
/* exported showTable */
/* global cardToRead, LETTERS, SYMBOLS, byId, element, icon, paragraph, shape, withIcons, words */

const TILE = 44; // from the middle to a corner
const RINGS = { letter: 25, criteria: 62, verification: 112 }; // from the middle, toward a side

// The letters run clockwise from the top, as on the tile.
function pointAt(side, distance) {
  const angle = (Math.PI * side) / 3;
  return { x: distance * Math.sin(angle), y: -distance * Math.cos(angle) };
}

function cardAt(side, kind, width, text) {
  const { x, y } = pointAt(side, RINGS[kind]);
  const box = shape("rect", { x: x - width / 2, y: y - 14, width, height: 28, rx: 3 });
  return shape("g", { class: kind }, box, shape("text", { x, y }, text));
}

function tablePicture(puzzle) {
  const corners = [...LETTERS].map((_, side) => Object.values(pointAt(side + 0.5, TILE)));
  const letters = [...LETTERS].map((letter, side) => shape("text", pointAt(side, RINGS.letter), letter));
  const picture = shape("svg", { viewBox: "-135 -129 270 258", "aria-hidden": true });
  picture.append(shape("polygon", { points: corners.join(" ") }), ...letters);
  puzzle.verifiers.forEach(({ cards }, side) => {
    const numbers = cards.map((card) => card.number).join("+");
    if (puzzle.mode !== "nightmare") picture.append(cardAt(side, "criteria", Math.max(34, 7.5 * numbers.length), numbers));
    picture.append(cardAt(side, "verification", 44, puzzle.isKnown ? puzzle.numbers[side] : "?"));
  });
  return picture;
}

function setupTable(puzzle) {
  const row = (head, cells) => element("tr", {}, element("th", { scope: "row" }, ...head), ...cells.map((text) => element("td", {}, text)));
  const letters = puzzle.verifiers.map((_, verifier) => element("th", { scope: "col" }, LETTERS[verifier]));
  const criteria = row([words("puzzle_cards")], puzzle.faceUp.map((cards) => cards.map((card) => card.number).join(" + ")));
  return element(
    "table",
    { id: "setup", "aria-label": words("play_table") },
    element("tr", {}, element("td"), ...letters),
    ...(puzzle.mode === "nightmare" ? [] : [criteria]),
    ...(puzzle.isKnown ? [row([icon(SYMBOLS[puzzle.symbol])], puzzle.numbers)] : []),
  );
}

function showTable(puzzle) {
  const loose = puzzle.faceUp.map(([card]) => card.number).join(", ");
  const notes = {
    classic: [],
    extreme: [paragraph(words("rules_modes_2"))],
    nightmare: [paragraph(words("rules_modes_3")), element("p", { class: "large" }, `${words("puzzle_any_order")}: ${loose}`)],
  };
  const advice = element("p", { class: "quiet" }, ...withIcons(words("play_lay_out", { symbol: `{${SYMBOLS[puzzle.symbol]}}` })));
  advice.hidden = !puzzle.isKnown;
  byId("table-setup").replaceChildren(...notes[puzzle.mode], setupTable(puzzle), advice, tablePicture(puzzle));
  byId("table-cards").replaceChildren(...puzzle.faceUp.flat().map(cardToRead));
}
