// Claims and their results, and the private check of a guess.
/* exported PrivateCheck, Result */
/* global LETTERS, codeName, CodePicker, byId, element, icon, paragraph, words */

const VERDICT_SHOWN = 3000; // milliseconds

// A guess is never stored, and neither it nor its verdict outlasts the dialog.
class PrivateCheck {
  constructor() {
    this.picker = new CodePicker(byId("guess"), { startsBlank: true });
    const dialog = byId("check-dialog");
    byId("check").onclick = () => dialog.showModal();
    byId("check-form").onsubmit = (event) => {
      event.preventDefault();
      const isRight = this.picker.code === this.game.puzzle.code;
      this.#forget();
      byId("verdict").append(icon(isRight ? "tick" : "cross"), words(isRight ? "play_right" : "play_wrong"));
      this.timer = setTimeout(() => dialog.close(), VERDICT_SHOWN);
    };
    byId("guess").oninput = () => this.#forgetTheVerdict();
    dialog.onclose = () => this.#forget();
    document.addEventListener("visibilitychange", () => dialog.close());
  }

  open(game) {
    this.game = game;
    byId("check-dialog").close();
  }

  refresh() {}

  #forgetTheVerdict() {
    clearTimeout(this.timer);
    byId("verdict").replaceChildren();
  }

  #forget() {
    this.#forgetTheVerdict();
    this.picker.show([]);
  }
}

class Result {
  constructor(thinker) {
    this.thinker = thinker;
    this.picker = new CodePicker(byId("claimed"), { startsBlank: true });
    byId("claim").onclick = () => {
      this.picker.show(this.#digitsLeft());
      byId("claim-dialog").showModal();
    };
    byId("claim-form").onsubmit = (event) => {
      event.preventDefault();
      byId("claim-dialog").close();
      this.game.change({ claim: this.picker.code });
      byId("result").focus();
    };
    byId("copy").onclick = () => this.#copy();
    byId("again").onclick = () => this.game.restart();
  }

  open(game, rating) {
    this.game = game;
    this.rating = rating;
    byId("claim-dialog").close();
  }

  // A digit of which one value is not crossed off is filled in.
  #digitsLeft() {
    return [...byId("digits").children].map((row) => {
      const left = row.querySelectorAll("[aria-pressed=false]");
      return left.length === 1 ? left[0].textContent : "";
    });
  }

  async refresh() {
    const { game } = this;
    const { claim, rounds } = game.state;
    byId("result").hidden = !game.isOver;
    byId("copied").textContent = "";
    if (!game.isOver) return;
    const outcome = claim === null ? "play_gave_up" : `play_${game.isSolved ? "solved" : "lost"}`;
    const counts = words("play_counts", { questions: game.answers.length, rounds: rounds.length });
    byId("outcome").textContent = words(outcome);
    if (this.shownFor !== game) byId("score").replaceChildren(paragraph(counts));
    this.shownFor = game;

    const { par, difficulty } = await this.rating;
    const trueAnswers = game.answers.map((each) => ({ ...each, passes: game.puzzle.answer(each.verifier, each.proposal) }));
    const knownAfter = await this.thinker.ask("knownAfter", game.id, trueAnswers);
    const yardsticks = [this.#against("par", par), ...(difficulty === null ? [] : [this.#against("best", difficulty)])];
    const help = game.state.wasHelped ? [words("play_helped")] : [];
    const claimed = claim === null ? [] : [words("play_claimed", { code: codeName(claim) })];
    const lines = [...claimed, counts, ...yardsticks, this.#whenKnown(knownAfter), ...help];
    byId("score").replaceChildren(element("ul", {}, ...lines.map((line) => element("li", {}, line))));
    const bars = rounds.map(({ answers }) => "▮".repeat(answers.length)).join(" ");
    const shared = [`${words("game")} ${game.id}`, `${words(outcome)} ${bars}`.trim(), counts, ...yardsticks, ...help];
    byId("shared").value = shared.join("\n");
  }

  #against(yardstick, target) {
    const over = this.game.answers.length - target;
    const score = this.game.isSolved ? words(over > 0 ? "play_over" : "play_within", { over }) : "";
    return `${words(`play_${yardstick}`, { target })} ${score}`.trim();
  }

  #whenKnown(count) {
    if (count === null) return words("play_not_known");
    if (count === 0) return words("play_known_at_once");
    const { verifier, proposal } = this.game.answers[count - 1];
    return words("play_known_after", { count, letter: LETTERS[verifier], code: codeName(proposal) });
  }

  // The newer clipboard is for secure pages only, and one that is shared on a home network is not.
  #copy() {
    const text = byId("shared");
    text.select();
    const isCopied = document.execCommand("copy");
    byId("copied").textContent = words(isCopied ? "play_copied" : "play_copy_by_hand");
  }
}
