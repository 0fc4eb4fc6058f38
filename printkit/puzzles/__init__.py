"""Dealing, rating and naming puzzles, on truth tables as bit vectors."""
