"""These modules put parts on paper and on cutter beds."""
