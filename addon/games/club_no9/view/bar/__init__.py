"""The pictures, screens and sounds of the four bar games."""
