"""Whatever the machines and the sizes, a layout is either refused clearly or proven."""

import random

import pytest
from kits import TINY_DECK

import printkit


def random_layout(chance):
    def between(low, high):
        return round(chance.uniform(low, high), 2)

    pitch = [between(4.4, 6), between(5.6, 7.5)]
    hole = [round(pitch[0] - between(0.95, 1.5), 2), round(pitch[1] - between(1.4, 2.6), 2)]
    geometry = {
        "card.size": [round(pitch[0] * 25 + between(8, 24), 1), round(pitch[1] * 5 + between(17, 26), 1)],
        "grid.pitch": pitch,
        "grid.hole": hole,
        "grid.mark": [between(1.8, 2.4), between(1.8, 2.7)],
        "grid.band_gap": between(0, 2),
        "grid.order": chance.choice(["bands", "bands", "scrambled"]),
    }
    return (geometry if chance.random() < 0.7 else {}) | {
        "paper": chance.choice(["a4", "letter", "a3", "legal", "a4 landscape", [between(190, 450), between(200, 450)]]),
        "printer.margin": [between(0, 18) for _ in range(4)],
        "printer.sides": chance.choice(["duplex", "manual", "fold"]),
        "printer.flip": chance.choice(["long-edge", "short-edge"]),
        "printer.back_offset": [between(-6, 6), between(-6, 6)],
        "printer.scale": [f"{between(96, 103)}%" for _ in range(2)],
        "printer.arrange": chance.choice(["sheets"] * 5 + ["single"]),
        "printer.bleed": chance.choice([0, 0, 0, 2]),
        "cutter.profile": chance.choice(["generic", "k40", "cricut", "epilog", "silhouette"]),
        "cutter.bed": [between(160, 600), between(160, 400)],
        "cutter.kerf": chance.choice([0, between(0, 0.3), between(0, 0.3), between(0, 1.1)]),
        "tray.thickness": between(1, 6),
        "tray.fit": between(-0.15, 0.2),
        "cradle.kerf": between(0, 0.5),
        "punch.openings": chance.choice(["holes"] * 4 + ["slots"]),
        "punch.sets": 1,
        "notes.copies": 1,
    }


def is_proven(seed, folder):
    """False if it is refused. A failed proof raises."""
    folder.mkdir(exist_ok=True)
    (folder / "deck.yaml").write_text(TINY_DECK)
    try:
        result = printkit.build(
            output=folder / "kit", settings=random_layout(random.Random(seed)) | {"decks": folder / "deck.yaml"}
        )
    except printkit.InputError as error:
        assert all(problem.place and problem.remedy for problem in error.problems)
        return False
    assert result.report.lookups == 5 * 125
    return True


@pytest.mark.parametrize("first", [0, 10, 20, 30])
def test_refused_or_proven(tmp_path, first):
    assert sum(is_proven(seed, tmp_path / str(seed)) for seed in range(first, first + 10)) >= 2
