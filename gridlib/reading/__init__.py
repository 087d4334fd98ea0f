"""Turn what people save into clean data, or say exactly what is wrong with it.

Input flows one way: bytes, `text`, `lines`, and then `pairs`, `maps` or `favorite`.
"""
