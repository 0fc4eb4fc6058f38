"use strict";
const DIGITS = ["triangle", "square", "circle"];
const byId = (id) => document.getElementById(id);

function shape(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

function offer(select, labels, first) {
  const chosen = [select.value, first].find((label) => labels.includes(label)) ?? labels[0];
  select.replaceChildren(...labels.map((label) => new Option(label)));
  select.value = chosen;
}

function showTable(data) {
  DIGITS.forEach((digit, index) => offer(byId(`stack-${digit}`), data.punch[digit].map((_, value) => `${value + 1}`), "241"[index]));
  offer(byId("stack-card"), data.cards.map((card) => `${card.number}`), "447");
  byId("table").oninput = () => drawStack(data);
  // After Back, a browser restores the controls once the page has been shown.
  window.onpageshow = () => setTimeout(drawStack, 0, data);
  drawStack(data);
}

function drawStack(data) {
  const values = DIGITS.map((digit) => byId(`stack-${digit}`).selectedIndex);
  const code = values.reduce((index, value, place) => index * data.punch[DIGITS[place]].length + value, 0);
  const card = data.cards[byId("stack-card").selectedIndex];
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
  const mark = passes(code) ? "tick" : "cross";
  const verdict = `${proposal} on card ${card.number} ${slip > data.tolerance ? "can't be read for sure" : `shows a ${mark}`}.`;
  const rule = clear ? ` Its rule is ${card.rule}.` : "";
  const caution = slip > data.tolerance ? ` That slip is past the ${data.tolerance} mm that the kit is proven for.` : "";
  byId("stack-slip-value").textContent = `${slip} mm`;
  byId("stack-answer").textContent = verdict + rule + caution;
}
