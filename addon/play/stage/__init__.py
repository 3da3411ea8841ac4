"""The scene in which a game is shown: its light, camera, models and effects."""
