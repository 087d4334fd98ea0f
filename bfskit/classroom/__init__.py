"""What the `gridlib` command does for learners and teachers, besides solving."""
