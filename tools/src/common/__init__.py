"""What the tools share. Only picture_files needs more than the standard library."""
