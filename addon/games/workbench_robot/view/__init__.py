"""Shows the bench: objects, lamp, camera and the prompt card."""
