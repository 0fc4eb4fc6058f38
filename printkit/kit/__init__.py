"""From a plan to a kit's files, the steps that follow from them, and saving them."""
