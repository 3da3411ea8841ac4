"""The club, its tables and their rules. No Blender here."""
