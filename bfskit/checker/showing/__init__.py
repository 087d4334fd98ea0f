"""Show a report, or a run line by line, in a notebook."""
