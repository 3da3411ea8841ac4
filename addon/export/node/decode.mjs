// Undoes Draco and meshopt compression. The JSON is edited in place, so nothing unknown is lost.
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco3d from 'draco3dgltf';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { Binary, newIO, pack, requireExtension, toDocument, unpack, viewBytes } from './glb.mjs';

const DRACO = 'KHR_draco_mesh_compression';
const MESHOPT = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];
let dracoDecoder;

function takeExtension(owner, name) {
  const found = owner.extensions?.[name];
  if (found) delete owner.extensions[name];
  if (found && !Object.keys(owner.extensions).length) delete owner.extensions;
  return found;
}

async function decodeViews(json, binary, output) {
  await MeshoptDecoder.ready;
  for (const view of json.bufferViews ?? []) {
    const packed = MESHOPT.map((name) => takeExtension(view, name)).find(Boolean);
    let bytes = viewBytes(binary, packed ?? view);
    if (packed) {
      const plain = new Uint8Array(packed.count * packed.byteStride);
      MeshoptDecoder.decodeGltfBuffer(plain, packed.count, packed.byteStride, bytes, packed.mode, packed.filter);
      bytes = plain;
    }
    Object.assign(view, output.add(bytes));
  }
  json.buffers = undefined;
}

async function decodeDraco(json, output) {
  const primitives = (json.meshes ?? []).flatMap((mesh) => mesh.primitives).filter((p) => p.extensions?.[DRACO]);
  if (!primitives.length) return;
  const io = newIO().registerExtensions([KHRDracoMeshCompression]);
  io.registerDependencies({ 'draco3d.decoder': await (dracoDecoder ??= draco3d.createDecoderModule()) });
  const geometry = {
    asset: { version: '2.0' },
    extensionsUsed: [DRACO],
    buffers: [{ byteLength: output.length }],
    bufferViews: json.bufferViews,
    accessors: json.accessors,
    meshes: [{ primitives: primitives.map(({ material, targets, ...rest }) => rest) }],
  };
  const document = await toDocument(io, geometry, new Uint8Array(Buffer.concat(output.parts)));

  const store = (index, accessor, target) => {
    const [array, width, count] = [accessor.getArray(), accessor.getElementSize(), accessor.getCount()];
    const bytes = array.BYTES_PER_ELEMENT;
    const stride = target === 34962 ? (Math.ceil((width * bytes) / 4) * 4) / bytes : width;
    const padded = new array.constructor(count * stride);
    for (let i = 0; i < array.length; i++) padded[Math.floor(i / width) * stride + (i % width)] = array[i];
    const byteStride = stride === width ? undefined : stride * bytes;
    const bufferView = json.bufferViews.push({ ...output.add(padded), target, byteStride }) - 1;
    const row = { ...json.accessors[index], bufferView, byteOffset: undefined, count };
    row.componentType = accessor.getComponentType();
    if (row.min) Object.assign(row, { min: accessor.getMin([]), max: accessor.getMax([]) });
    json.accessors[index] = row;
  };
  const decoded = document.getRoot().listMeshes()[0].listPrimitives();
  primitives.forEach((primitive, i) => {
    for (const name of Object.keys(takeExtension(primitive, DRACO).attributes)) {
      if (name in primitive.attributes) store(primitive.attributes[name], decoded[i].getAttribute(name), 34962);
    }
    if (primitive.indices !== undefined) store(primitive.indices, decoded[i].getIndices(), 34963);
  });
}

export async function decode(bytes) {
  const { json, binary } = await unpack(bytes);
  const output = new Binary();
  await decodeViews(json, binary, output);
  await decodeDraco(json, output);
  for (const name of [DRACO, ...MESHOPT]) requireExtension(json, name, false);
  return pack(json, output);
}
