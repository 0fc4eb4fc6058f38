// Leads a newcomer through the rulebook's first game. Its steps and their words come from web/play.py.
/* exported Lesson */
/* global byId, paragraph */

class Lesson {
  constructor(sheet) {
    this.sheet = sheet;
    byId("lesson-next").onclick = () => this.game.advanceLesson();
  }

  open(game) {
    this.game = game;
    this.shown = null;
  }

  refresh() {
    const step = this.game.lessonStep;
    byId("lesson").hidden = !step;
    if (!step || step === this.shown) return;
    this.shown = step;
    byId("lesson-text").replaceChildren(...step.text.map(paragraph));
    byId("lesson-next").hidden = step.asks !== null || this.game.canClaim;
    this.sheet.showDigits(step.shows_digits);
    const verifier = step.asks ?? step.card;
    if (verifier !== null) byId("verifiers").children[verifier].scrollIntoView({ block: "start" });
  }
}
