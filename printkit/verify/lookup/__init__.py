"""These modules stack the punch cards on the Verification cards, for every proposal."""
