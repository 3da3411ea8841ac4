"""The robot, its bench and the hand that plays with them. No Blender here."""
