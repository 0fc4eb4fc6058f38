"""This module puts a proof's report into words."""

import printkit
from printkit.cli.terminal import say

_FAILURES_SHOWN = 25
_DEFENSES = {"stop-signs": "stop signs on every card", "offset": "an off-center grid", "cradle-key": "a keyed cradle"}


def _strength_lines(report: "printkit.Report") -> list[str]:
    if report.thinnest_web is None:  # film has no openings
        return []
    return [
        f"  The thinnest web is {report.thinnest_web:.2f} mm, and the longest thin strip {report.longest_strip:.0f} mm."
    ]


def _proof_lines(report: "printkit.Report") -> list[str]:
    return [
        "Proven from the files:",
        f"  {report.stacks:,} stacks of {report.punch_cards} punch cards each leave one hole, in the right place.",
        f"  {report.lookups:,} lookups on {report.verification_cards} Verification cards show the right mark.",
        f"  Each card may slip {report.tolerance:.2f} mm and show the whole mark, "
        f"or {report.clearance:.2f} mm and show no other.",
        *_strength_lines(report),
        f"  Upside down, at most {report.upside_down:.0%} of a mark shows, and mirrored {report.mirrored:.0%}.",
        f"  Against wrong stacking: {'; '.join(_DEFENSES[each] for each in report.defenses) or 'nothing'}.",
    ]


def _model_lines(report: "printkit.Report") -> list[str]:
    cards = f"{report.verification_cards} Verification cards" if report.verification_cards else "the proof card"
    return [
        "Proven from the files, against that model:",
        f"  {report.lookups:,} lookups on {cards} are right, and the targets lie under the windows.",
        *([f"  The stack may slip {report.tolerance:.2f} mm and show the whole mark."] if report.tolerance else []),
    ]


def say_report(report: "printkit.Report") -> None:
    say(*(f"Note: {note}" for note in report.notes))
    if not report.ok:
        hidden = len(report.failures) - _FAILURES_SHOWN
        say("The kit FAILS its proof:", *(f"  {failure}" for failure in report.failures[:_FAILURES_SHOWN]))
        if hidden > 0:
            say(f"  ... and {hidden} more.")
    elif report.proven:
        say(*(_model_lines(report) if report.is_model else _proof_lines(report)))
        if report.trimmed_sheets:
            say(
                f"  {report.trimmed_sheets} printed sheets are cut along their cards' edges, "
                "as the machine places them. "
                f"{report.registration_margin:.2f} mm is left for its registration error and your squaring together."
            )
        if report.puzzles:
            say(f"  {report.puzzles} printed puzzles each have one code.")
        if report.page_tables:
            say(f"  The {report.page_tables} truth tables of play.html agree with the cards.")
        if report.joints:
            say(f"  {report.joints} slots of the tray and cradle fit their tabs.")
    else:
        say("The files that are here are sound, but this is not a whole kit, so it is not proven.")
