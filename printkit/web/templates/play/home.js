// The first screen, where a puzzle is dealt, typed or picked from a booklet.
/* exported sayProblem, kindOf, Home */
/* global DATA, DIGITS, LESSON, LEVELS, Game, addressOf, byId, element, icon, paragraph, paragraphs, words, Refusal,
   recall, remember, numbersIn, typedPuzzle */

const UNTOUCHED_GAMES_LISTED = 3; // which may well be going on with real cards
const CHOICES = ["mode", "level", "verifiers"];
const RULES = ["rules_goal_1", "rules_goal_2", "rules_goal_3", "round_1", "round_2", "round_3", "rules_solo_2", "rules_solo_3"];
const OF_THE_DAY = [["standard", 5], ["standard", 4], ["hard", 4], ["easy", 4]]; // the first that the cards can make

function sayProblem(error) {
  if (!(error instanceof Refusal)) throw error;
  byId("problem").textContent = words(error.key, error.values);
  byId("problem").scrollIntoView({ block: "nearest" });
}

// `printed` is the puzzle's entry in a booklet, if it has one.
function kindOf({ puzzle, isLesson }, printed) {
  if (isLesson) return words("lesson");
  const kind = `${words(`level_${puzzle.level}`)} · ${words(`mode_${puzzle.mode}`)}`;
  return printed ? `${words("play_puzzle", { number: printed.number })} · ${kind}` : kind;
}

function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].join("-");
}

class Home {
  constructor(kit, thinker) {
    this.kit = kit;
    this.thinker = thinker;
    this.dealt = new Set(); // the keys of the puzzles that have been opened
    this.fields = byId("deal").elements;
    const cards = [...kit.cards.values()];
    byId("new-card").hidden = !cards.some((card) => card.is_new);
    const hasStandardCards = cards.some((card) => card.level === "standard");
    const choices = recall("choices") ?? { level: hasStandardCards ? "standard" : cards[0].level };
    for (const name of CHOICES) this.fields[name].value = choices[name] ?? this.fields[name].value;
    byId("deal").onchange = () => remember("choices", Object.fromEntries(CHOICES.map((name) => [name, this.fields[name].value])));
    byId("logo").append(...DIGITS.map(icon));
    byId("rules").append(...RULES.map((key) => paragraph(words(key))));
    this.#onSubmit("deal", () => this.#dealAsChosen());
    this.#onSubmit("open", () => addressOf(typedPuzzle(byId("typed").value, byId("is-nightmare").checked, kit)));
    byId("daily").onclick = () => this.#open(() => this.#dealTheDays());
    if (DATA.lesson) byId("first-game").href = `#${LESSON}${DATA.lesson.id}`;
    byId("typed").onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      byId("open").requestSubmit();
    };
  }

  dealAnother() {
    this.#open(() => this.#dealAsChosen());
  }

  noteOpened({ address, puzzle }) {
    this.dealt.add(puzzle.key);
    remember("opened", [...new Set([address, ...(recall("opened") ?? [])])]);
  }

  #onSubmit(form, findId) {
    byId(form).onsubmit = (event) => {
      event.preventDefault();
      this.#open(findId);
    };
  }

  async #open(findId) {
    byId("problem").textContent = "";
    document.body.setAttribute("aria-busy", true);
    try {
      location.hash = await findId();
    } catch (error) {
      sayProblem(error);
    } finally {
      document.body.removeAttribute("aria-busy");
    }
  }

  async #dealAsChosen() {
    const withCards = [...new Set(numbersIn(this.fields.with.value))];
    // A card that is asked for raises the level to its own.
    const ranks = withCards.map((number) => this.kit.card(number).rank);
    this.fields.level.value = LEVELS[Math.max(LEVELS.indexOf(this.fields.level.value), ...ranks)];
    const request = {
      mode: this.fields.mode.value,
      level: this.fields.level.value,
      verifiers: Number(this.fields.verifiers.value),
      withCards,
      withoutCards: numbersIn(this.fields.without.value),
      aNewCard: this.fields.aNewCard.checked,
      seed: Math.random(),
    };
    this.thinker.drop();
    const id = await this.thinker.ask("deal", request, [...this.dealt]);
    if (!id) throw new Refusal("play_none_found");
    return id;
  }

  async #dealTheDays() {
    this.thinker.drop();
    for (const [level, verifiers] of OF_THE_DAY) {
      const request = { mode: "classic", level, verifiers, withCards: [], withoutCards: [], seed: today() };
      const id = await this.thinker.ask("deal", request, []);
      if (id) return id;
    }
    throw new Refusal("play_none_found");
  }

  show() {
    const links = this.#unfinishedGames().map((game) => {
      const printed = this.kit.printed.findLast(({ id }) => id === game.id);
      const cards = game.puzzle.faceUp.flat().map((card) => card.number).join(" ");
      const details = element("span", { class: "quiet" }, game.party.state?.names.join(", ") ?? cards);
      return element("a", { href: `#${game.address}`, class: "button" }, kindOf(game, printed), details);
    });
    byId("unfinished").hidden = !links.length;
    byId("unfinished-games").replaceChildren(...links);
    const wereOpen = [...byId("booklets").children].map((each) => each.open);
    byId("booklets").replaceChildren(...this.kit.booklets.map((booklet, index) => this.#booklet(booklet, wereOpen[index])));
  }

  #unfinishedGames() {
    return (recall("opened") ?? []).flatMap((address, age) => {
      const isRecent = age < UNTOUCHED_GAMES_LISTED;
      if (!isRecent && !recall(address) && !recall(`${address}/party`)) return [];
      try {
        const game = new Game(address, this.kit);
        return !game.isOver && (isRecent || game.hasBegun) ? [game] : [];
      } catch (error) {
        if (error instanceof Refusal) return []; // it was played on the page of a kit with other cards
        throw error;
      }
    });
  }

  #booklet({ name, chapters }, isOpen) {
    const numbers = chapters.flatMap(({ puzzles }) => Object.keys(puzzles));
    const summary = element("summary", {}, `${name || words("booklet")} · ${numbers[0]}–${numbers.at(-1)}`);
    const contents = chapters.flatMap((chapter) => [
      ...(chapters.length > 1 || chapter.name ? [element("h3", { dir: "auto" }, chapter.name || words("puzzles"))] : []),
      ...paragraphs(chapter.story),
      element("div", { class: "numbers" }, ...Object.entries(chapter.puzzles).map(([number, id]) => this.#link(number, id))),
    ]);
    return Object.assign(element("details", {}, summary, ...contents), { open: Boolean(isOpen) });
  }

  #link(number, id) {
    const isSolved = recall(id)?.isSolved;
    const label = `${words("play_puzzle", { number })}${isSolved ? `. ${words("play_solved")}` : ""}`;
    return element("a", { href: `#${id}`, class: "button", "aria-label": label }, isSolved ? `${number} ✓` : number);
  }
}
