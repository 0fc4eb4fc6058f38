"""These modules draw the cards that a lookup stacks: punch cards and Verification cards."""
