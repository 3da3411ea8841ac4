"""The rules of the four bar games."""
