"""The host that every game plays on. docs/architecture.md shows how the parts fit."""

BAKE_FPS = 30  # unless another rate is asked for
