"""Shows a round: objects, camera, screens and sounds."""
