"""The props of the four bar games."""
