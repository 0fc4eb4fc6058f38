"""These modules hold immutable paths and text in millimeters, y downward, each with a role."""
