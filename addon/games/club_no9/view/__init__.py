"""What the player sees and hears in the club."""
