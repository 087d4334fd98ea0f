"""Find the small change that makes a function right."""
