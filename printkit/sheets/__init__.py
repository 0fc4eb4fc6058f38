"""Puts parts on paper and on cutter beds."""
