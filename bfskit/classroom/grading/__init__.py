"""From a gradebook's download to marks. Start at run.py."""
