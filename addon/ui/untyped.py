"""Blender's context and operators, which its stubs describe wrongly."""

from typing import Any

import bpy

# In the stubs, Context's attribute `property` hides the decorator, and every field reads as a method.
Context = Any
blender: Any = bpy
ARGUMENT: Any = {"SKIP_SAVE", "HIDDEN"}  # the options of an operator's property that only its caller sets
