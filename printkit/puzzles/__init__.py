"""This package deals, rates and names puzzles, working on truth tables as bit vectors."""
