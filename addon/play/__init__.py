"""The host that every game plays on. docs/architecture.md shows how the parts fit."""
