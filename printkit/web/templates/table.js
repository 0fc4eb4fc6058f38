/* exported showTable */
/* global said, measured */
"use strict";
const DIGITS = ["triangle", "square", "circle"];
const byId = (id) => document.getElementById(id);

function shape(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

const CONTROLS = [...DIGITS, "card", "slip"];
const FIRST_STACK = { triangle: "2", square: "4", circle: "1", card: "447", slip: "0", clear: false, options: [] };

function offer(select, labels) {
  select.replaceChildren(...labels.map((label) => new Option(label)));
}

function cardNumbered(data, number) {
  return data.cards.find((card) => card.numbers.includes(Number(number)));
}

// The choice is kept in the page's entry of the history, so that it survives Back and a reload.
function rememberStack(data) {
  const values = Object.fromEntries(CONTROLS.map((name) => [name, byId(`stack-${name}`).value]));
  history.replaceState({ ...values, clear: byId("stack-clear").checked, options: cardNumbered(data, values.card).options }, "");
}

function restoreStack(data, stack) {
  const servesTheSameOption = (card) => card.options.some((option) => stack.options.includes(option));
  const standIn = data.cards.find(servesTheSameOption) ?? data.cards[0];
  for (const name of CONTROLS) byId(`stack-${name}`).value = stack[name];
  if (!cardNumbered(data, stack.card)) byId("stack-card").value = standIn.number;
  byId("stack-clear").checked = stack.clear;
}

function showTable(data) {
  byId("table").hidden = data.cards.length === 0;
  if (byId("table").hidden) return;
  for (const digit of DIGITS) offer(byId(`stack-${digit}`), data.punch[digit].map((_, index) => index + 1));
  offer(byId("stack-card"), data.cards.flatMap((card) => card.numbers).sort((one, other) => one - other));
  byId("stack-caution").textContent = data.caution;
  restoreStack(data, history.state ?? FIRST_STACK);
  const update = () => {
    rememberStack(data);
    drawStack(data);
  };
  byId("table").oninput = update;
  // A link within the page starts a new entry of the history.
  window.onhashchange = update;
  update();
}

function drawStack(data) {
  const values = DIGITS.map((digit) => byId(`stack-${digit}`).selectedIndex);
  const code = values.reduce((index, value, place) => index * data.punch[DIGITS[place]].length + value, 0);
  const number = byId("stack-card").value;
  const card = cardNumbered(data, number);
  const slip = Number(byId("stack-slip").value);
  const clear = byId("stack-clear").checked;
  const passes = (index) => Number((BigInt(`0x${card.truth}`) >> BigInt(index)) & 1n);
  const [width, height] = data.size;
  const [x, y] = data.cells[code];

  const marks = data.cells.map((center, index) => {
    const mark = data.marks[passes(index)];
    return shape("path", { d: mark.path, stroke: mark.color, "stroke-width": mark.width, transform: `translate(${center})` });
  });
  // Each card slips its own way, as they do in the hand.
  const plates = DIGITS.map((digit, index) => {
    const { cut, engrave } = data.punch[digit][values[index]];
    const angle = (index * 2 * Math.PI) / DIGITS.length;
    const color = data.colors[digit];
    return shape("g", { transform: `translate(${slip * Math.cos(angle)} ${slip * Math.sin(angle)})`, opacity: clear ? 0.4 : 1, "data-digit": digit },
      shape("path", { d: cut, fill: `color-mix(in srgb, ${color} 32%, white)`, stroke: color, "stroke-width": 0.1, "fill-rule": "evenodd" }),
      shape("path", { d: engrave, fill: "#1b2430", "fill-rule": "evenodd" }));
  });
  const scene = shape("g", {},
    shape("rect", { width, height, fill: "#fff", stroke: "#c5cad0", "stroke-width": 0.2 }),
    ...data.targets.map(({ path, color }) => shape("path", { d: path, fill: color })),
    shape("g", { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" }, ...marks),
    ...plates.reverse());
  const ring = shape("circle", { cx: x, cy: y, r: data.hole[1] * 1.1, fill: "none", stroke: "#c8442c", "stroke-width": 0.45 });
  byId("stack-view").setAttribute("viewBox", `-5 -5 ${width + 10} ${height + 10}`);
  byId("stack-view").replaceChildren(scene, ring);
  byId("stack-zoom").setAttribute("viewBox", `${x - 6} ${y - 6} 12 12`);
  byId("stack-zoom").replaceChildren(scene.cloneNode(true));

  const proposal = values.map((value) => value + 1).join("");
  const isUnsure = slip > data.tolerance;
  const mark = passes(code) ? "script_tick" : "script_cross";
  const sentences = [
    said(isUnsure ? "script_unsure" : mark, { code: proposal, card: number }),
    clear ? said("script_rule", { rule: card.rule }) : "",
    isUnsure ? said("script_slip", { tolerance: measured(data.tolerance, "millimeter") }) : "",
  ];
  byId("stack-slip-value").textContent = measured(slip, "millimeter");
  byId("stack-answer").textContent = sentences.filter(Boolean).join(" ");
}
