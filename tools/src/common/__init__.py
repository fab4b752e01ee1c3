"""What the tools share. Only picture_files and mitsuba_file need more than the standard library."""
