"""Faster ways to the answers that `bfs` gives. The lesson "Going faster" derives them."""
