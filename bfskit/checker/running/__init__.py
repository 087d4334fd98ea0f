"""Call a learner's function safely, in another process, and judge its answers."""
