"""What the checks of a layout share."""

from printkit.components.grid import CardGrid
from printkit.errors import Problems
from printkit.layout.project import Project

STURDY_WEB = 1.0


class Check:
    def __init__(self, project: Project, problems: Problems, warnings: Problems) -> None:
        self.project, self.layout = project, project.layout
        self.problems, self.warnings = problems, warnings
        self.grid = CardGrid(project.layout)
        grid = self.layout.grid
        self.webs = [pitch - hole for pitch, hole in zip(grid.pitch, grid.hole)]  # across and down
        self.slack = [(hole - mark) / 2 for hole, mark in zip(grid.hole, grid.mark)]  # on each side of a mark
        self.web, self.room = min(self.webs), min(self.slack)
        self.only_slots = grid.order == "bands" and (
            self.layout.punch.openings == "slots" or not self.layout.cutter.formats
        )

    def need(self, holds: bool, message: str, remedy: str, *settings: str) -> bool:
        """`settings` are the keys that could be to blame, the likeliest first."""
        if not holds:
            self.problems.add(message, remedy, self.project.blame(*settings))
        return holds
