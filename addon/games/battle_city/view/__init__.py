"""Shows a stage: ground, tanks, camera, screens and sounds."""
