"""Sound: synthesised with numpy, played through Blender's `aud`, or mixed into a film's track."""
