"""Run any function on an exercise's cases, and explain a failure. It knows no exercise."""
