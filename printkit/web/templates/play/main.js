// Starts the page, and shows what its address asks for: the first screen, or the puzzle whose id follows the #.
/* global DATA, byId, closeDialogs, kindOf, paragraphs, words, Game, Help, Home, sayProblem, Kit, Lesson, Referee, Result,
   Sheet, recall, remember, showTable, Thinker */

const kit = new Kit(DATA);
const thinker = new Thinker(byId("worker").textContent, DATA);
const home = new Home(kit, thinker);
const sheet = new Sheet(thinker);
const panels = [sheet, new Referee(), new Lesson(sheet), new Help(thinker), new Result(thinker)];
const tabs = [...byId("tabs").children];
let game = null;

function showTab(name) {
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", tab.value === name);
    byId(tab.value).hidden = tab.value !== name;
  }
  if (name !== "help") remember("tab", name);
}

function refresh() {
  const isFairToHelp = !game.party.state || game.isOver;
  byId("help-tab").hidden = !isFairToHelp || game.isLesson;
  byId("check").hidden = !isFairToHelp || game.isLesson || !game.puzzle.isKnown;
  byId("again").hidden = !game.hasBegun;
  if (!isFairToHelp && !byId("help").hidden) showTab("sheet");
  panels.forEach((panel) => panel.refresh());
}

async function showHeading(rating) {
  const printed = kit.printed.findLast(({ id }) => id === game.id);
  byId("heading").textContent = kindOf(game, printed);
  const source = printed ? [printed.booklet.name, printed.chapter.name].filter(Boolean).join(" · ") : "";
  const story = printed?.chapter.stories[printed.number] ?? printed?.chapter.story ?? "";
  byId("story").replaceChildren(...paragraphs(source), ...paragraphs(game.puzzle.isKnown ? story : words("play_notes_only")));
  byId("id").textContent = game.puzzle.isKnown ? game.id : "";
  byId("rating").textContent = "…";
  const { par, difficulty } = await rating;
  byId("rating").textContent = words(difficulty === null ? "play_par_only" : "play_rating", { par, difficulty });
}

function showGame() {
  thinker.drop();
  const rating = thinker.ask("rate", game.id);
  history.replaceState(null, "", `#${game.address}`);
  home.noteOpened(game);
  showHeading(rating);
  showTable(game.puzzle);
  showTab(game.isLesson ? "sheet" : (recall("tab") ?? "table"));
  panels.forEach((panel) => panel.open(game, rating));
  refresh();
}

function route() {
  const address = location.hash.slice(1).replace(/%20/g, "");
  game = null;
  closeDialogs();
  byId("problem").textContent = "";
  try {
    if (address) game = new Game(address, kit, refresh);
  } catch (error) {
    sayProblem(error);
  }
  byId("home").hidden = Boolean(game);
  byId("puzzle").hidden = !game;
  byId(game ? "heading" : "title").focus({ preventScroll: true });
  scrollTo(0, 0);
  if (game) showGame();
  else home.show();
}

const isRunning = () => game.hasBegun && !game.isOver;
for (const tab of tabs) tab.onclick = () => showTab(tab.value);
byId("another").onclick = () => {
  if (!isRunning() || confirm(words("play_leave"))) home.dealAnother();
};
byId("again").onclick = () => {
  if (!isRunning() || confirm(words("play_erase"))) game.restart();
};
// Another tab has played on, so what a dialog asks may be out of date.
window.onstorage = () => {
  closeDialogs();
  if (game) refresh();
  else home.show();
};
byId("no-script").remove();
window.onhashchange = route;
route();
