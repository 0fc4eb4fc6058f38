"""The game itself: codes, rules, truth tables and cards."""
