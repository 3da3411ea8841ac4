"""What a slot asks for, and finding, reading and fitting the file that fills it."""

SUFFIXES = {
    "model": (".glb", ".gltf", ".fbx", ".obj", ".blend"),
    "image": (".png", ".jpg", ".jpeg", ".webp", ".hdr", ".exr"),
    "sound": (".wav", ".ogg", ".mp3", ".flac"),
}
