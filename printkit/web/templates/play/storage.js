// Remembers games and choices. Where a browser refuses storage, they last as long as the page does.
// Nothing keeps a copy of what is stored, so two tabs always go on from the same game.
/* exported recall, remember */
const inMemory = new Map();

function recall(key) {
  try {
    return JSON.parse(inMemory.get(key) ?? localStorage.getItem(`printkit-play-1:${key}`));
  } catch {
    return null;
  }
}

function remember(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`printkit-play-1:${key}`, text);
    inMemory.delete(key);
  } catch {
    inMemory.set(key, text);
  }
}
