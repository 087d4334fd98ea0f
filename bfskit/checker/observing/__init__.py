"""Read a learner's source, and follow the variables while it runs."""
