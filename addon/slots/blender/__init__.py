"""The work on artists' files that needs Blender. It empties the open file, so only a worker may call it."""
