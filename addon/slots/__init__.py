"""What a slot asks for, and finding, reading and fitting the file that fills it."""
