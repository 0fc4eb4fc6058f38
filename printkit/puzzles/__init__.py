"""Puzzles: search, ratings and ids, on truth tables as bit vectors."""
