"""Gives a static two-legged model a skeleton, a skin and the built-in clips."""
