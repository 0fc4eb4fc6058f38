/* exported said, measured */
"use strict";

// The words of the page's language that its scripts need. The server puts them on the body.
const WORDS = JSON.parse(document.body.dataset.words);

function said(key, values = {}) {
  return WORDS[key].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

function measured(value, unit) {
  return value.toLocaleString(document.documentElement.lang, { style: "unit", unit });
}
