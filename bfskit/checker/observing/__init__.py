"""Record one run of a learner's function, and read the record as a search."""
