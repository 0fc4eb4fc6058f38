# The whole box on US Letter. The cards are the same size as on A4.
paper: letter
