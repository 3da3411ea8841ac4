// Loads a GLB with three.js's own GLTFLoader, as a web game would, and says what it found.
import sharp from 'sharp';
import { AnimationMixer, Box3, LoopOnce, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

// What a browser provides. Every image is really decoded.
globalThis.self = globalThis;
globalThis.createImageBitmap = async (blob) => {
  const { info } = await sharp(Buffer.from(await blob.arrayBuffer())).raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height };
};

function bounds(scene) {
  scene.updateMatrixWorld(true);
  const box = new Box3().setFromObject(scene, true);
  return [box.min.toArray(), box.max.toArray()];
}

function posed(scene, clip, shares) {
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(clip).setLoop(LoopOnce);
  action.clampWhenFinished = true;
  const boxes = shares.map((share) => {
    action.reset().play();
    mixer.update(share * clip.duration);
    return bounds(scene);
  });
  mixer.stopAllAction();
  return boxes;
}

export async function describe(bytes, { decoder, shares }) {
  const complaints = [];
  console.warn = console.error = (...words) => complaints.push(words.join(' '));
  const loader = new GLTFLoader();
  if (decoder) loader.setMeshoptDecoder(MeshoptDecoder);
  const { scene, animations, asset } = await loader.parseAsync(new Uint8Array(bytes).buffer, '');

  const found = { bounds: bounds(scene), names: {}, morphs: {}, clips: {}, triangles: 0, asset, complaints };
  const [geometries, textures] = [new Set(), new Set()];
  scene.traverse((object) => {
    // three.js strips dots and spaces from `name`, and keeps the file's own here.
    const { name } = object.userData;
    if (name) found.names[name] = object.getWorldPosition(new Vector3()).toArray();
    if (!object.isMesh) return;
    if (object.morphTargetDictionary) found.morphs[name ?? object.name] = Object.keys(object.morphTargetDictionary);
    found.triangles += object.geometry.index.count / 3;
    geometries.add(object.geometry);
    for (const value of Object.values(object.material)) if (value?.isTexture) textures.add(value.image);
  });
  for (const clip of animations) found.clips[clip.name] = { duration: clip.duration, bounds: posed(scene, clip, shares) };
  const sizes = [...textures].map(({ width, height }) => [width, height]);
  return { ...found, geometries: geometries.size, textures: sizes, extras: scene.userData };
}
