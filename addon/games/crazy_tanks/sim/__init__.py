"""The island, tanks, shells and turns. No Blender here."""
