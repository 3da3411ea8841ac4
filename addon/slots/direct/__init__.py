"""Makes a plain model's Blender data straight from its arrays, for a swap during play.

It shows and moves as the work of Blender's importer does, which takes every other model.
"""

OWN_NAME = "playset_name"  # a property of each object: in an open file, its name may have been taken
