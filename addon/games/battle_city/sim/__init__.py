"""Stages, tanks, shots and pickups. No Blender here."""
