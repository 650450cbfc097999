"""Since when something fails, what changed before, and how bad it is."""
