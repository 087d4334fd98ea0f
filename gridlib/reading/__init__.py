"""Turn what people save into clean data, or say exactly what is wrong with it."""
