"""A round as a scene of ordinary keyframes, made in a worker by watching what a game does to its stage."""
