"""These modules turn what a user typed, in YAML or a spreadsheet, into checked values that know their lines."""
