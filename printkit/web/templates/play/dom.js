// Makes elements, and puts the kit's words into them. No text is ever parsed as markup.
/* exported DATA, byId, element, shape, sprite, words, icon, withIcons, spoken, paragraphs, paragraph, markOf,
   setUsable, CodePicker */
/* global DIGITS, SYMBOLS, VALUES, codeOf */

const DATA = JSON.parse(document.getElementById("kit").textContent);
const SPRITES = document.getElementById("sprites").content;
const ICONS = [...DIGITS, ...SYMBOLS, "tick", "cross"];
const TYPED_SHAPES = { "▲": "{triangle}", "■": "{square}", "●": "{circle}" };

function byId(id) {
  return document.getElementById(id);
}

function filledIn(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

function element(name, attributes = {}, ...children) {
  return filledIn(document.createElement(name), attributes, children);
}

function shape(name, attributes = {}, ...children) {
  return filledIn(document.createElementNS(SPRITES.firstElementChild.namespaceURI, name), attributes, children);
}

// Returns a copy of a drawing, with a copy of each that it uses. They wait in a template, since a browser would
// restyle all the cards' art at every change if that were part of the page.
function sprite(id) {
  const copy = SPRITES.getElementById(id).cloneNode(true);
  copy.removeAttribute("id");
  for (const use of copy.querySelectorAll("use")) {
    const used = sprite(use.getAttribute("href").slice(1));
    if (use.hasAttribute("transform")) used.setAttribute("transform", use.getAttribute("transform"));
    use.replaceWith(used);
  }
  return copy;
}

// Returns one of the kit's texts with its placeholders filled in, and its icons still in braces.
function words(key, values = {}) {
  return DATA.words[key].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

function iconName(name) {
  return words(SYMBOLS.includes(name) ? `symbol_${name}` : `play_${name}`);
}

function icon(name) {
  const attributes = { class: "icon", viewBox: "-.05 -.86 .95 1", role: "img", "aria-label": iconName(name) };
  return shape("svg", attributes, sprite(`icon-${name}`));
}

// Splits a text so that every second piece is the name of an icon.
function piecesOf(text) {
  return text.replace(/[▲■●]/g, (sign) => TYPED_SHAPES[sign]).split(new RegExp(`\\{(${ICONS.join("|")})\\}`));
}

function withIcons(text) {
  return piecesOf(text).map((piece, index) => (index % 2 ? icon(piece) : piece));
}

// Returns a text as a screen reader should say it.
function spoken(text) {
  return piecesOf(text).map((piece, index) => (index % 2 ? iconName(piece) : piece)).join("");
}

function paragraphs(text) {
  return text.split("\n\n").filter(Boolean).map(paragraph);
}

function paragraph(text) {
  return element("p", { dir: "auto" }, ...withIcons(text));
}

function markOf(passes) {
  return passes ? "{tick}" : "{cross}";
}

// A button that is merely marked as disabled keeps the keyboard's focus.
function setUsable(button, isUsable) {
  button.setAttribute("aria-disabled", !isUsable);
}

// Three lists, with which a player picks the digits of a code.
class CodePicker {
  constructor(parent, { startsBlank = false } = {}) {
    const values = startsBlank ? ["", ...VALUES] : VALUES;
    this.lists = DIGITS.map((digit) =>
      element("select", { "aria-label": iconName(digit), required: "" }, ...values.map((value) => new Option(value, value))));
    parent.append(...this.lists.map((list, place) => element("label", {}, icon(DIGITS[place]), list)));
  }

  get code() {
    return codeOf(this.lists.map((list) => Number(list.value)));
  }

  set isUsable(isUsable) {
    for (const list of this.lists) list.disabled = !isUsable;
  }

  show(digits) {
    this.lists.forEach((list, place) => {
      list.value = digits[place] ?? "";
    });
  }
}
