"""This package turns drawn parts into files and a manifest, and replaces a kit's folder safely."""
