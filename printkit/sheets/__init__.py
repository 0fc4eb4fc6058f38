"""Putting parts on paper and on cutter beds."""
