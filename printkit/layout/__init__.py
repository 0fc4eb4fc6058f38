"""Reads YAML into frozen, validated models that remember their source lines."""
