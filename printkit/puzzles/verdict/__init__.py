"""This package judges whether a criteria card is good to play with, and says what to try if it is not."""
