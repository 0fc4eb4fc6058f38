// Starts the page, and shows what its address asks for: the first screen, or the puzzle whose id follows the #.
/* global DATA, byId, paragraphs, words, Game, Help, Home, sayProblem, puzzleWithId, Kit, PrivateCheck, Result, Sheet,
   recall, remember, showTable, Thinker */

const kit = new Kit(DATA);
const thinker = new Thinker(byId("worker").textContent, DATA);
const home = new Home(kit, thinker);
const panels = [new Sheet(thinker), new Help(thinker), new Result(thinker), new PrivateCheck()];
const tabs = [...byId("tabs").children];

function showTab(name) {
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", tab.value === name);
    byId(tab.value).hidden = tab.value !== name;
  }
  if (name !== "help") remember("tab", name);
}

async function showHeading(game, rating) {
  const { level, mode } = game.puzzle;
  const printed = kit.printed.findLast(({ id }) => id === game.id);
  const kind = `${words(`level_${level}`)} · ${words(`mode_${mode}`)}`;
  byId("heading").textContent = printed ? `${words("play_puzzle", { number: printed.number })} · ${kind}` : kind;
  const source = printed ? [printed.booklet.name, printed.chapter.name].filter(Boolean).join(" · ") : "";
  const story = printed?.chapter.stories[printed.number] ?? printed?.chapter.story ?? "";
  byId("story").replaceChildren(...paragraphs(source), ...paragraphs(story));
  byId("id").textContent = game.id;
  byId("rating").textContent = "…";
  const { par, difficulty } = await rating;
  byId("rating").textContent = words(difficulty === null ? "play_par_only" : "play_rating", { par, difficulty });
}

function openPuzzle(puzzle) {
  const refresh = () => panels.forEach((panel) => panel.refresh());
  const game = new Game(puzzle, refresh);
  thinker.drop();
  const rating = thinker.ask("rate", game.id);
  history.replaceState(null, "", `#${game.id}`);
  home.dealt.add(puzzle.key);
  remember("last", game.id);
  showHeading(game, rating);
  showTable(puzzle);
  panels.forEach((panel) => panel.open(game, rating));
  refresh();
  showTab(recall("tab") ?? "table");
}

function route() {
  let puzzle = null;
  byId("problem").textContent = "";
  try {
    if (location.hash.length > 1) puzzle = puzzleWithId(location.hash.replace(/%20/g, ""), kit);
  } catch (error) {
    sayProblem(error);
  }
  byId("home").hidden = Boolean(puzzle);
  byId("puzzle").hidden = !puzzle;
  if (puzzle) openPuzzle(puzzle);
  else home.show();
  byId(puzzle ? "heading" : "title").focus();
  scrollTo(0, 0);
}

for (const tab of tabs) tab.onclick = () => showTab(tab.value);
for (const button of document.querySelectorAll("dialog .close")) button.onclick = () => button.closest("dialog").close();
byId("no-script").remove();
window.onhashchange = route;
route();
