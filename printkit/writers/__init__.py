"""The file formats. Each library is used here and nowhere else."""
