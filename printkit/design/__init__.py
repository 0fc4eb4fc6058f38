"""These modules hold what the parts are drawn with: theme, words, type, pictures, formulas, grids and joinery."""
