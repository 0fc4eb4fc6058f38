"""The proof, which reads a kit's files back and overlays them. It shares no geometry with the code that draws.

The manifest says where each part lies and what it is meant to be. Holes and marks are found in the files.
"""
