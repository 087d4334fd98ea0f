"""Each puzzle's full slider. They are all an `Explorer` and a function that makes a `Scene`."""
