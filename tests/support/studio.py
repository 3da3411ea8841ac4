"""Small things that an artist might have in the open file."""

import bpy


def box(name, size=1.0, location=(0, 0, 0)):
    bpy.ops.mesh.primitive_cube_add(size=size, location=location)
    thing = bpy.context.object
    thing.name = thing.data.name = name
    return thing


def select(*things):
    for thing in bpy.context.view_layer.objects:
        thing.select_set(thing in things)
    bpy.context.view_layer.objects.active = things[0] if things else None


def texture(thing, path, colour=(1, 0, 0, 1)):
    """Gives an object a material whose colour comes from a new PNG file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    made = bpy.data.images.new("made", 8, 8)
    made.pixels = list(colour) * 64
    made.filepath_raw, made.file_format = str(path), "PNG"
    made.save()
    bpy.data.images.remove(made)
    material = bpy.data.materials.new(thing.name)
    if bpy.app.version < (5, 0):
        material.use_nodes = True
    nodes = material.node_tree.nodes
    node = nodes.new("ShaderNodeTexImage")
    node.image = bpy.data.images.load(str(path))
    material.node_tree.links.new(node.outputs["Color"], nodes["Principled BSDF"].inputs["Base Color"])
    thing.data.materials.append(material)
    return node.image


def rig(thing, bone="spine"):
    """Skins an object to a new armature of one bone."""
    armature = bpy.data.objects.new(f"{thing.name} rig", bpy.data.armatures.new("rig"))
    bpy.context.scene.collection.objects.link(armature)
    select(armature)
    bpy.ops.object.mode_set(mode="EDIT")
    armature.data.edit_bones.new(bone).tail = (0, 0, 1)
    bpy.ops.object.mode_set(mode="OBJECT")
    thing.vertex_groups.new(name=bone).add(range(len(thing.data.vertices)), 1, "REPLACE")
    thing.modifiers.new("Armature", "ARMATURE").object = thing.parent = armature
    return armature


def clip(armature, name, frames=30):
    """A new action, left assigned; the one before it stays in the file, unassigned."""
    armature.animation_data_create().action = None
    bone = armature.pose.bones[0]
    for frame, lean in ((0, 0), (frames / 2, 0.2), (frames, 0)):
        bone.rotation_quaternion = (1, lean, 0, 0)
        bone.keyframe_insert("rotation_quaternion", frame=frame)
    action = armature.animation_data.action
    action.name, action.use_fake_user = name, True
    return action
