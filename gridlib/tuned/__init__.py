"""Faster ways to the answers that `bfs` gives. The lesson "Bits and floods" explains them."""
