"""This package holds the public functions, with one module for each command."""
