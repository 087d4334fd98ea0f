"""Turn what was run and observed into findings. Each is seen or proved, never guessed."""
