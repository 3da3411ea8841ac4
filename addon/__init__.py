"""Everything that runs inside Blender or its workers. See docs/architecture.md for the layers."""
