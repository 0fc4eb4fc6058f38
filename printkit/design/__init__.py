"""What the parts are drawn with: theme, words, type, motifs, formulas, the cell grid and joinery."""
