// One plain GLB to one optimized GLB.
//
// glTF Transform holds the scene, geometry and clips. It would drop any material extension that it does
// not know, so materials, textures and the asset block go round it and reach the output as they came.
import { createHash } from 'node:crypto';
import { Format, GLB_BUFFER } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { shrinkClips } from './clips.mjs';
import { shrinkGeometry } from './geometry.mjs';
import { Binary, newIO, pack, requireExtension, toDocument, unpack } from './glb.mjs';
import { MeshoptStreams } from './meshopt.mjs';
import { embedImages, shrinkImages, uvSteps } from './textures.mjs';

const MODES = ['quantize', 'meshopt', 'none'];

/** The shortest decimal that is the same 32-bit float. */
function short(value) {
  if (Number.isInteger(value)) return value;
  const float = Math.fround(value);
  for (let digits = 6; digits < 9; digits++) {
    const rounded = Number(float.toPrecision(digits));
    if (Math.fround(rounded) === float) return rounded;
  }
  return Number(float.toPrecision(9));
}

/** In a small model the JSON is much of the file: leave out defaults and idle digits. */
function tighten(json) {
  const omit = (rows, key, usual) => rows?.forEach((row) => row[key] === usual && delete row[key]);
  const shorten = (rows, ...keys) => rows?.forEach((row) => keys.forEach((key) => (row[key] &&= row[key].map(short))));
  omit(json.accessors, 'byteOffset', 0);
  omit(json.accessors, 'normalized', false);
  omit(json.bufferViews, 'byteOffset', 0);
  for (const mesh of json.meshes ?? []) omit(mesh.primitives, 'mode', 4);
  for (const clip of json.animations ?? []) omit(clip.samplers, 'interpolation', 'LINEAR');
  shorten(json.accessors, 'min', 'max');
  shorten(json.nodes, 'translation', 'rotation', 'scale');
}

/** Drops the unused and merges the equal. The stock dedup() compares every pair, which long clips feel. */
function mergeAccessors(document, streams) {
  const known = new Map();
  for (const accessor of document.getRoot().listAccessors()) {
    const uses = document.getGraph().listParentEdges(accessor).filter((use) => use.getParent() !== document.getRoot());
    const form = [accessor.getType(), accessor.getComponentType(), accessor.getNormalized(), accessor.getSparse()];
    const role = [uses[0]?.getName(), uses[0]?.getAttributes().key, streams?.description(accessor)];
    const key = createHash('sha256').update(JSON.stringify([form, role])).update(accessor.getArray()).digest('hex');
    if (uses.length && !known.has(key)) {
      known.set(key, accessor);
    } else {
      for (const use of uses) use.getParent().swap(accessor, known.get(key));
      accessor.dispose();
    }
  }
}

/** glTF Transform drops extras that are a bare number or flag. It keeps rows in order, and adds only at the end. */
function restoreExtras(rows, originals = []) {
  originals.forEach((original, i) => {
    rows[i].extras = original.extras;
    restoreExtras(rows[i].primitives, original.primitives);
  });
}

export async function optimize(bytes, { compress, texture }) {
  if (!MODES.includes(compress)) throw new Error(`compress is "${compress}", not one of ${MODES.join(', ')}`);
  const { json: source, binary } = await unpack(bytes);
  const { asset, materials, textures, samplers, images, extensionsUsed, extensionsRequired, ...scene } = source;
  const shrunk = await shrinkImages(source, binary, compress !== 'none', texture);

  const io = newIO().registerExtensions([MeshoptStreams]);
  // As much of a material as geometry needs to know.
  const standIn = (material) => ({
    alphaMode: material.alphaMode,
    extras: { uvSteps: uvSteps(material, source, shrunk), volume: material.extensions?.KHR_materials_volume },
  });
  const document = await toDocument(io, { ...scene, asset, materials: materials?.map(standIn) }, binary);
  let quantized = false;
  if (compress !== 'none') {
    await MeshoptEncoder.ready;
    const streams = compress === 'meshopt' ? document.createExtension(MeshoptStreams) : null;
    quantized = shrinkGeometry(document, streams);
    shrinkClips(document, streams);
    mergeAccessors(document, streams);
  }

  const { json, resources } = await io.writeJSON(document, { format: Format.GLB });
  const output = new Binary();
  if (resources[GLB_BUFFER]) output.add(resources[GLB_BUFFER]);
  Object.assign(json, { asset, materials, textures, samplers, images, extensionsUsed, extensionsRequired });
  for (const table of ['nodes', 'meshes']) restoreExtras(json[table], source[table]);
  embedImages(json, shrunk, output);
  requireExtension(json, 'KHR_mesh_quantization', quantized);
  requireExtension(json, MeshoptStreams.EXTENSION_NAME, json.buffers?.length > 1);
  tighten(json);
  return pack(json, output);
}
