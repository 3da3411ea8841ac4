"""Shows the bench: objects, lamp, camera and the prompt card."""

PROOFS = ("silhouette", "walk", "attention", "charge")  # the pictures that `playset render` makes
