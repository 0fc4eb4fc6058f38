"""These modules draw the machine, and a picture for each kind of question."""
