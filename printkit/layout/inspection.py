"""This module defines the inspection, which is what every check of a layout is given."""

from collections.abc import Iterable

from printkit.errors import Problems
from printkit.layout.project import Project
from printkit.layout.settings.layout import Objection


class Inspection:
    """The `settings` of a finding are the keys that could be to blame, the likeliest first."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.layout = project.layout
        self.problems = Problems()
        self.warnings = Problems()

    def need(self, holds: bool, message: str, remedy: str, *settings: str) -> bool:
        if not holds:
            self.problems.add(message, remedy, self.project.blame(*settings))
        return holds

    def refuse_for(self, objections: Iterable[Objection]) -> None:
        for each in objections:
            self.problems.add(each.message, each.remedy, self.project.blame(*each.settings))

    def warn(self, message: str, remedy: str, *settings: str) -> None:
        self.warnings.add(message, remedy, self.project.blame(*settings))
