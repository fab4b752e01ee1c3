"""The benchmark: raykiln beside Mitsuba 3, Cycles and LuxCore."""
