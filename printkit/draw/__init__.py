"""Paths, type and motifs, in millimeters. Nothing here knows a file format."""
