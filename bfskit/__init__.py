"""The teaching machinery behind the lessons. The search itself is in `gridlib`.

Each part imports only from those before it: `plots`, `widgets`, `checker`, `exercises`,
`classroom`. The public ones are `plots`, `widgets` and `exercises`.
"""
