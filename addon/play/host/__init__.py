"""Play in a Blender window: the viewport that it borrows, its events, its look and the recovery copy."""
