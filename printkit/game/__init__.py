"""These modules define the game itself: codes, rules, truth tables and cards."""
