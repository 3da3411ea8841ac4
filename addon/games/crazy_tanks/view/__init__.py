"""How Crazy Tanks looks, sounds and is steered."""
