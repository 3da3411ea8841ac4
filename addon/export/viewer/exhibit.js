// One exported GLB, loaded: its scene, its clips and its sockets.
import { AnimationMixer, Box3, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** A page opened from disk cannot fetch, so each GLB comes as a script that leaves it on its own element. */
async function bytesOf(src) {
  const script = Object.assign(document.createElement('script'), { src });
  await new Promise((done) => {
    script.onload = script.onerror = done;
    document.head.append(script);
  });
  script.remove();
  if (!script.glb) throw new Error(`${src} is missing or damaged. Build again, then reload this page.`);
  const text = atob(script.glb);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

export class Exhibit {
  static async load({ script, bounds, sockets }) {
    const gltf = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).parseAsync(await bytesOf(script), '');
    return new Exhibit(gltf, bounds, sockets);
  }

  constructor({ scene, animations }, bounds, sockets) {
    this.scene = scene;
    this.clips = animations;
    this.mixer = new AnimationMixer(scene);
    this.box = bounds
      ? new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max))
      : new Box3().setFromObject(scene, true);
    const named = new Map(); // three.js drops dots and spaces from a name, and keeps the true one here
    this.clear = true; // all glass
    scene.traverse((node) => {
      if (!named.has(node.userData.name)) named.set(node.userData.name, node);
      if (!node.isMesh) return;
      node.frustumCulled = !node.isSkinnedMesh;
      node.receiveShadow = true;
      node.castShadow = !node.material.transparent;
      this.clear &&= node.material.transparent || node.material.transmission > 0;
    });
    this.sockets = sockets.filter((name) => named.has(name)).map((name) => ({ name, node: named.get(name) }));
    this.play(animations.find((clip) => clip.name === 'idle'));
  }

  /** With no clip, the rest pose. */
  play(clip) {
    this.mixer.stopAllAction();
    this.clip = clip;
    this.time = 0;
    this.paused = false;
    if (clip) this.mixer.clipAction(clip).play();
  }

  advance(seconds) {
    if (!this.clip) return;
    if (!this.paused) this.time = (this.time + seconds) % this.clip.duration || 0;
    this.mixer.clipAction(this.clip).time = this.time;
    this.mixer.update(0);
  }

  dispose() {
    this.scene.removeFromParent().traverse(({ geometry, skeleton, material }) => {
      for (const texture of Object.values(material ?? {}).filter((value) => value?.isTexture)) {
        texture.dispose();
        texture.image?.close?.();
      }
      for (const part of [geometry, skeleton, material]) part?.dispose();
    });
  }
}
