"""The drawings that more than one part uses."""
