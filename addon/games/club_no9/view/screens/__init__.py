"""What is drawn over the club, and what the controls mean in each activity."""
