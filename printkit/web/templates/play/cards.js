// Shows a criteria card as it is printed.
/* exported optionName, optionPicture, cardToRead, cardToCrossOff */
/* global element, shape, spoken, sprite, words */

const OPTION_SCALE = 0.75; // of an option by itself, against one on its card

function cardName(card) {
  return spoken(`${words("criteria_card")} ${card.number}: ${card.title}`);
}

function optionName(option) {
  return spoken(`${option.name}: ${option.words}`);
}

// The box is the part of the card to show: left, top, width and height, in percent.
function cardPicture(card, name, box = [0, 0, 100, 100]) {
  const viewBox = box.map((percent, index) => (percent * card.size[index % 2]) / 100).join(" ");
  const attributes = { viewBox, role: "img", "aria-label": name };
  const picture = shape("svg", attributes);
  // A slow phone takes a second for all of a puzzle's cards, so each waits until it comes into view.
  const watcher = new IntersectionObserver((changes) => {
    if (!changes.some((change) => change.isIntersecting)) return;
    watcher.disconnect();
    setTimeout(() => picture.append(sprite(`card-${card.number}`)));
  });
  watcher.observe(picture);
  return picture;
}

function optionPicture(option) {
  const picture = cardPicture(option.card, `${cardName(option.card)}. ${optionName(option)}`, option.box);
  picture.style.width = `${OPTION_SCALE * option.box[2]}%`;
  return picture;
}

function cardToRead(card) {
  const name = [cardName(card), ...card.options.map(optionName)].join(". ");
  return element("div", { class: "card" }, cardPicture(card, name));
}

// Each option's panel is a button, which `strikeButton` makes from the name of its note and its attributes.
function cardToCrossOff(card, strikeButton) {
  const buttons = card.options.map((option) => {
    const [left, top, width, height] = option.box;
    const style = `left:${left}%;top:${top}%;width:${width}%;height:${height}%`;
    return strikeButton(option.name, { style, "aria-label": words("play_cross_off", { what: optionName(option) }) });
  });
  return element("div", { class: "card" }, cardPicture(card, cardName(card)), ...buttons);
}
