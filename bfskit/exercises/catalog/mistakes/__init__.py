"""Solutions that make one known mistake each. A function that gives the same answers is told so."""
