"""The outside judge: raykiln against Mitsuba 3."""
