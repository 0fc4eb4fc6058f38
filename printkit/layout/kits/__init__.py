"""These modules describe a kit that is built already: its manifest, its files and its kind."""
