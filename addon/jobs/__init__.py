"""Worker processes, their cache, and the build that drives them."""
