"""These modules check the cuts that a machine makes in printed sheets."""
