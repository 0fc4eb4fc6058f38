"""These modules hold what every part is drawn with: colors, words, type and motifs."""
