"""These modules read YAML into frozen, validated models that remember their source lines."""
