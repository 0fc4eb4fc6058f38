"""Reading a kit's PDF, SVG and DXF files as a printer or a cutter would."""
