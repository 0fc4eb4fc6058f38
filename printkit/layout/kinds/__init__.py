"""A kit is a whole box, an expansion, a top-up, or an expansion of a bought box. Each kind is a class here."""
