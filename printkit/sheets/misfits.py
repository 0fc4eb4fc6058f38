"""One error for all the parts that are too large for the paper or the bed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from printkit.errors import Cause, InputError, Location, Problem


@dataclass(frozen=True, kw_only=True)
class Misfit(Problem):
    space: str  # what is too small
    need: str
    usual_remedy: str
    own_remedy: str


def too_large(code: Cause, space: str, need: str, remedy: str, own_remedy: str, place: Location | None) -> InputError:
    misfit = Misfit("", "", place, code=code, space=space, need=need, usual_remedy=remedy, own_remedy=own_remedy)
    return InputError(joined([misfit]))


def joined(misfits: Sequence[Misfit]) -> Misfit:
    first = misfits[0]
    needs = dict.fromkeys(each.need for each in misfits)
    others = [each for each in dict.fromkeys(each.own_remedy for each in misfits) if each]
    remedy = f"{first.usual_remedy} Or {'; '.join(others)}." if others else first.usual_remedy
    return replace(first, message=f"{first.space}: {'; '.join(needs)}.", remedy=remedy)
