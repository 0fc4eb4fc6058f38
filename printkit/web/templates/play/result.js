// Claims, the private check of a guess, and the result of a game that one has played alone.
/* exported claim, Result */
/* global DIGITS, LETTERS, VALUES, askForCode, codeName, byId, element, paragraph, showVerdict, words */

// A digit of which one value is not crossed off is filled in.
function digitsLeft({ struck }) {
  return DIGITS.map((digit) => {
    const left = VALUES.filter((value) => !struck.includes(`${digit}${value}`));
    return left.length === 1 ? left[0] : "";
  });
}

async function claim(game) {
  const party = game.party.state;
  const given = await askForCode({
    title: words("play_claim"),
    help: words("play_claim_help"),
    button: words("play_claim_now"),
    digits: digitsLeft(game.state),
    countsQuestions: Boolean(party?.hasRealCards),
  });
  if (!given) return;
  const isRight = given.code === game.puzzle.code;
  if (party) {
    game.party.claim(isRight, party.hasRealCards ? given.questions : game.answers.length);
    showVerdict(isRight);
  } else {
    game.change({ claim: given.code });
    byId("result").focus();
  }
}

async function checkAGuess(game) {
  const given = await askForCode({ title: words("play_check"), help: words("play_check_help"), button: words("play_check_now") });
  if (!given) return;
  if (!game.isOver) game.change({ wasHelped: true });
  showVerdict(given.code === game.puzzle.code);
}

class Result {
  constructor(thinker) {
    this.thinker = thinker;
    byId("claim").onclick = () => claim(this.game);
    byId("check").onclick = () => checkAGuess(this.game);
    byId("copy").onclick = () => this.#copy();
  }

  open(game, rating) {
    this.game = game;
    this.rating = rating;
  }

  async refresh() {
    const { game } = this;
    const { claim: claimedCode, rounds, isSolved } = game.state;
    byId("result").hidden = !game.isOver || Boolean(game.party.state);
    byId("copied").textContent = "";
    if (byId("result").hidden) return;
    const outcome = claimedCode === null ? "play_gave_up" : `play_${isSolved ? "solved" : "lost"}`;
    const counts = words("play_counts", { questions: game.answers.length, rounds: rounds.length });
    byId("outcome").textContent = words(outcome);
    if (this.shownFor !== game) byId("score").replaceChildren(paragraph(counts));
    this.shownFor = game;

    const { par, difficulty } = await this.rating;
    const trueAnswers = game.answers.map((each) => ({ ...each, passes: game.puzzle.answer(each.verifier, each.proposal) }));
    const knownAfter = await this.thinker.ask("knownAfter", game.id, trueAnswers);
    if (!game.isOver) return; // it has been started again meanwhile
    const yardsticks = [this.#against("par", par), ...(difficulty === null ? [] : [this.#against("best", difficulty)])];
    const help = game.state.wasHelped ? [words("play_helped")] : [];
    const claimed = claimedCode === null ? [] : [words("play_claimed", { code: codeName(claimedCode) })];
    const lines = [...claimed, counts, ...yardsticks, this.#whenKnown(knownAfter), ...help];
    byId("score").replaceChildren(element("ul", {}, ...lines.map((line) => element("li", {}, line))));
    const bars = rounds.map(({ answers }) => "▮".repeat(answers.length)).join(" ");
    const shared = [`${words("game")} ${game.id}`, `${words(outcome)} ${bars}`.trim(), counts, ...yardsticks, ...help];
    byId("shared").value = shared.join("\n");
  }

  #against(yardstick, target) {
    const over = this.game.answers.length - target;
    const score = this.game.state.isSolved ? words(over > 0 ? "play_over" : "play_within", { over }) : "";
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
