"""This module bounds a large puzzle by the longest game of a player who always splits the setups most evenly."""

import numpy as np

from printkit.game.codes import CODE_COUNT
from printkit.puzzles.setups import Setups

_GAMES_AT_ONCE = 2000


def longest_game(setups: Setups) -> int:
    """Plays every setup at once. Those that have given the same answers so far are one game."""
    choices, codes = setups.rows
    passes = setups.passes.astype(np.float32)
    tables = len(setups.tables)
    games = np.zeros(len(codes), np.intp)
    asked = 0
    while True:
        any_code = np.zeros(games.max() + 1, np.intp)
        any_code[games] = codes
        is_open = np.bincount(games, codes != any_code[games]) > 0
        if not is_open.any():
            return asked
        going = is_open[games]
        choices = choices[going]
        codes = codes[going]
        games = (np.cumsum(is_open) - 1)[games[going]]
        sizes = np.bincount(games)
        users = np.stack(
            [
                np.bincount(games * tables + column, minlength=len(sizes) * tables).astype(np.float32)
                for column in choices.T
            ]
        )
        users = users.reshape(setups.verifiers, len(sizes), tables)
        best = np.empty(len(sizes), np.intp)
        for start in range(0, len(sizes), _GAMES_AT_ONCE):
            batch = slice(start, start + _GAMES_AT_ONCE)
            ticks = (users[:, batch] @ passes).transpose(1, 0, 2).reshape(-1, setups.verifiers * CODE_COUNT)
            best[batch] = np.abs(2 * ticks - sizes[batch, None].astype(np.float32)).argmin(axis=1)
        verifier, proposal = np.divmod(best[games], CODE_COUNT)
        games = 2 * games + setups.passes[choices[np.arange(len(codes)), verifier], proposal]
        asked += 1
