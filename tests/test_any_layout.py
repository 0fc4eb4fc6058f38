"""Whatever the machines and the sizes, a sound layout is proven, and any other is refused clearly or proven."""

import random

import pytest
from kits import TINY_DECK

import printkit

pytestmark = pytest.mark.slow


def random_layout(seed, sound):
    """A sound one stays within what the docs promise. The others go past it."""
    chance = random.Random(seed)

    def between(low, high):
        return round(chance.uniform(low, high), 2)

    def pick(within, beyond):
        return within if sound or chance.random() < 0.8 else beyond

    mark = [between(1.8, 2.4), between(1.8, 2.4)]
    hole = [round(side + pick(between(1.25, 1.5), between(0.9, 1.3)), 2) for side in mark]
    pitch = [round(hole[0] + pick(between(1.1, 1.4), 0.95), 2), round(hole[1] + mark[1] + pick(between(0, 1), -1), 2)]
    order = chance.choice(["bands", "bands", "scrambled"])
    geometry = {
        "card.size": [round(pitch[0] * 25 + pick(between(14, 20), 8), 1), round(pitch[1] * 5.5 + pick(18, 13), 1)],
        "grid.pitch": pitch,
        "grid.hole": hole,
        "grid.mark": mark,
        "grid.band_gap": between(0, 2),
        "grid.order": order,
    }
    papers = ["a4", "letter", "a3", "legal", "a4 landscape", [between(220, 450), between(280, 450)]]
    return (geometry if chance.random() < 0.7 else {}) | {
        "paper": pick(chance.choice(papers), [between(190, 250), between(200, 250)]),
        "printer.margin": [between(0, pick(12, 25)) for _ in range(4)],
        "printer.sides": chance.choice(["duplex", "manual", "fold"]),
        "printer.flip": chance.choice(["long-edge", "short-edge"]),
        "printer.back_offset": [between(-6, 6), between(-6, 6)],
        "printer.scale": [f"{between(96, 103)}%" for _ in range(2)],
        "printer.arrange": chance.choice(["sheets"] * 5 + ["single"]),
        "printer.bleed": chance.choice([0, 0, 0, 2]),
        "cutter.profile": chance.choice(["generic", "k40", "cricut", "epilog", "silhouette"]),
        "cutter.bed": [between(pick(200, 160), 600), between(pick(200, 160), 400)],
        "cutter.kerf": chance.choice([0, between(0, 0.3), between(0, 0.3), between(0, pick(0.8, 1.1))]),
        "tray.thickness": between(1, 6),
        "tray.fit": between(-0.15, 0.2),
        "cradle.kerf": between(0, 0.5),
        "punch.openings": chance.choice(["holes", "holes", pick("slots" if order == "bands" else "holes", "slots")]),
        "punch.sets": 1,
        "notes.copies": 1,
    }


def prove(folder, settings):
    """A failed proof raises."""
    folder.mkdir(exist_ok=True)
    (folder / "deck.yaml").write_text(TINY_DECK)
    result = printkit.build(output=folder / "kit", settings=settings | {"decks": folder / "deck.yaml"})
    assert result.report.lookups == 5 * 125


@pytest.mark.parametrize("seed", range(24))
def test_a_sound_layout_is_proven(tmp_path, seed):
    prove(tmp_path, random_layout(seed, sound=True))


def test_a_doubtful_layout_is_refused_or_proven(tmp_path):
    refused = 0
    for seed in range(100, 120):
        try:
            prove(tmp_path / str(seed), random_layout(seed, sound=False))
        except printkit.InputError as error:
            assert all(problem.place and not problem.place.bundled and problem.remedy for problem in error.problems)
            refused += 1
    assert 5 <= refused <= 15
