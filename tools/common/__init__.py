"""What the judge and the measurements share. Standard library only."""
