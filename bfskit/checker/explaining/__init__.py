"""Make findings of what was observed. Each sentence is checked against a run before it is said."""
