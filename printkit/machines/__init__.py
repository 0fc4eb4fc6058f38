"""What cutters and 3D printers need. Their profiles and materials are data, in layouts/presets."""
