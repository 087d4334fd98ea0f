"""Draw conclusions, as data, from what was observed."""
