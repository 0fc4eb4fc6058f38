"""The public API: runs the stages, and keeps the output folder safe."""
