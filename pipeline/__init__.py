"""The command line, the headless build and packaging."""
