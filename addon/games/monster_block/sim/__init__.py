"""Monster Block without Blender: the city and the rules."""
