"""The kit that every built-in model is made with: plain numpy, metres, +Y up, facing +Z."""
