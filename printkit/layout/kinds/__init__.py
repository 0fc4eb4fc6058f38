"""These modules hold a class for each kind of kit: a whole box, an expansion, a top-up, a bought box's expansion."""
