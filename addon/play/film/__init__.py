"""Pictures and films of a game, rendered in a worker process."""
