"""The writers of file formats."""
