"""What every layer shares: the model as plain arrays, poses, findings and files."""
