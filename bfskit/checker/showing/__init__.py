"""Put a result into words and pictures."""
