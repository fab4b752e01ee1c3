"""Pictures of hard light, which raykiln and its peers each render for the same time."""
