// Quantizes, welds and reorders meshes. No triangle is removed and no named node moves.
//
// The stock quantize() moves pivots, copies a skin for each mesh and gives a 52 m mesh as few steps as a
// 5 cm one, so the choice of precision is made here.
import { compactPrimitive, weldPrimitive } from '@gltf-transform/functions';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { USUAL_UV_STEPS } from './textures.mjs';

const SHORT = 32767;
const DIRECTIONS = ['NORMAL', 'TANGENT'];
// The widest grid that positions may snap to: in metres, and as a share of the mesh's longest side.
// Sixteen bits cost the same however many are used, until meshopt packs them.
const COARSEST = { quantize: { metres: 0.001, share: 1 / 8192 }, meshopt: { metres: 0.002, share: 1 / 4096 } };
// What integer positions save for each vertex, against the JSON of the node that scales them back.
const SAVED_BYTES = { quantize: 4, meshopt: 0.6 };
const NODE_BYTES = 50;
const COLOUR_ERROR = 1.5 / 255; // as shown on a screen

const within = (array, low, high) => array.every((value) => value >= low && value <= high);
const uvStepsOf = (primitive, name) => primitive.getMaterial()?.getExtras().uvSteps[name] ?? [USUAL_UV_STEPS];

function rounded(Type, array, scale) {
  const result = new Type(array.length);
  for (let i = 0; i < array.length; i++) result[i] = Math.round(array[i] * scale);
  return result;
}

/** The largest factor by which a matrix stretches an axis. */
export const stretch = (m) => Math.max(...[0, 4, 8].map((i) => Math.hypot(m[i], m[i + 1], m[i + 2])));

function worldScale(node) {
  const skin = node.getSkin();
  if (!skin) return stretch(node.getWorldMatrix());
  const bind = skin.getInverseBindMatrices()?.getElement(0, []);
  return stretch(skin.listJoints()[0].getWorldMatrix()) * (bind ? stretch(bind) : 1);
}

/** Steps of 1, 2 or 5 times a power of ten, up to `most`: round sizes stay exact, so kit pieces meet. */
function roundSteps(most) {
  const power = Math.floor(Math.log10(most));
  const steps = [power - 2, power - 1, power].flatMap((p) => [1, 2, 5].map((digit) => Number(`${digit}e${p}`)));
  return steps.filter((step) => step <= most * 1.001);
}

/** For the nodes that show one mesh or share one skin: the precision needed, and a 16-bit grid if one will do. */
function chooseGrid(nodes, meshes, mode) {
  const primitives = meshes.flatMap((mesh) => mesh.listPrimitives());
  const positions = primitives.map((primitive) => primitive.getAttribute('POSITION'));
  const [lows, highs] = [positions.map((p) => p.getMin([])), positions.map((p) => p.getMax([]))];
  const low = [0, 1, 2].map((axis) => lows.reduce((least, point) => Math.min(least, point[axis]), Infinity));
  const high = [0, 1, 2].map((axis) => highs.reduce((most, point) => Math.max(most, point[axis]), -Infinity));
  const side = Math.max(...high.map((value, axis) => value - low[axis]));
  const scale = nodes.reduce((most, node) => Math.max(most, worldScale(node)), 0);
  const precision = Math.min(COARSEST[mode].metres / scale, COARSEST[mode].share * side);
  if (!(precision > 0 && precision < Infinity)) return {};

  const skin = nodes[0].getSkin();
  const vertices = positions.reduce((sum, position) => sum + position.getCount(), 0);
  const users = meshes.flatMap((mesh) => mesh.listParents().filter((user) => user.propertyType === 'Node'));
  const keepFloats =
    users.length > nodes.length || // shown with another skin too
    (skin ? !skin.getInverseBindMatrices() : nodes.length * NODE_BYTES > vertices * SAVED_BYTES[mode]) ||
    // Games look for morph targets on the named node, and a volume's thickness is in the mesh's units.
    primitives.some((p) => p.listTargets().length || p.getMaterial()?.getExtras().volume);
  if (keepFloats) return { precision };

  const steps = roundSteps(precision).slice(mode === 'meshopt' ? -1 : 0);
  // A grid about the mesh's own origin is tried first: Blender takes a skin's offset for its rest pose.
  const middle = (step) => low.map((value, axis) => Math.round((value + high[axis]) / 2 / step) * step);
  for (const originOf of [() => [0, 0, 0], middle]) {
    for (const step of steps) {
      const origin = originOf(step);
      const fits = (centre, axis) => Math.max(high[axis] - centre, centre - low[axis]) <= step * SHORT;
      if (origin.every(fits)) return { precision, step, origin };
    }
  }
  return { precision };
}

/** Turns grid units back into the mesh's own: in a skin's bind matrices, or else on an unnamed child. */
function scaleBack(document, nodes, { step, origin }) {
  const scale = step * SHORT;
  const skin = nodes[0].getSkin();
  if (skin) {
    const binds = skin.getInverseBindMatrices().getArray().slice();
    for (let start = 0; start < binds.length; start += 16) {
      const m = binds.subarray(start, start + 16);
      for (let row = 0; row < 3; row++) m[12 + row] += origin.reduce((sum, o, axis) => sum + m[4 * axis + row] * o, 0);
      for (let i = 0; i < 12; i++) m[i] *= scale;
    }
    skin.setInverseBindMatrices(skin.getInverseBindMatrices().clone().setArray(binds));
    return;
  }
  for (const node of nodes) {
    const child = document.createNode().setMesh(node.getMesh()).setTranslation(origin);
    node.setMesh(null).addChild(child.setScale([scale, scale, scale]));
  }
}

/** Bytes that add up to exactly 255 for each vertex, over all its sets of four. */
function quantizeWeights(primitive, replace) {
  const names = primitive.listSemantics().filter((name) => name.startsWith('WEIGHTS_'));
  const jointNames = names.map((name) => name.replace('WEIGHTS', 'JOINTS'));
  const weights = names.map((name) => primitive.getAttribute(name).getArray());
  const bytes = weights.map((set) => new Uint8Array(set.length));
  const joints = jointNames.map((name) => primitive.getAttribute(name).getArray().slice());
  for (let start = 0; start < weights[0]?.length; start += 4) {
    let [total, sum, given] = [0, 0, 0];
    for (const set of weights) total += set[start] + set[start + 1] + set[start + 2] + set[start + 3];
    for (let set = 0; set < weights.length; set++) {
      for (let i = start; i < start + 4; i++) {
        sum += weights[set][i];
        bytes[set][i] = Math.round((255 * sum) / total) - given;
        given += bytes[set][i];
        if (!bytes[set][i]) joints[set][i] = 0;
      }
    }
  }
  names.forEach((name, set) => {
    replace(name, bytes[set]);
    replace(jointNames[set], within(joints[set], 0, 255) ? new Uint8Array(joints[set]) : joints[set], false);
  });
}

/** Colours are linear, so eight bits are too few for dark ones. */
function quantizeColours(array) {
  const bytes = rounded(Uint8Array, array, 255);
  const shown = (linear) => linear ** (1 / 2.2);
  const near = (value, i) => value > 0.2 || Math.abs(shown(value) - shown(bytes[i] / 255)) <= COLOUR_ERROR;
  return array.every(near) ? bytes : rounded(Uint16Array, array, 65535);
}

function quantize(primitive, grid, streams) {
  const replace = (name, array, normalized = true) =>
    primitive.setAttribute(name, primitive.getAttribute(name).clone().setArray(array).setNormalized(normalized));
  for (const name of primitive.listSemantics()) {
    const array = primitive.getAttribute(name).getArray();
    if (!(array instanceof Float32Array)) continue;
    if (name === 'POSITION' && grid.step) {
      const steps = new Int16Array(array.length);
      for (let i = 0; i < array.length; i++) steps[i] = Math.round((array[i] - grid.origin[i % 3]) / grid.step);
      replace(name, steps);
    } else if (DIRECTIONS.includes(name)) {
      if (within(array, -1.003, 1.003)) replace(name, rounded(Int8Array, array, 127));
    } else if (name.startsWith('COLOR_')) {
      if (within(array, 0, 1)) replace(name, quantizeColours(array));
    } else if (name.startsWith('TEXCOORD_') && !streams) {
      // UVs that tile stay floats.
      if (Math.max(...uvStepsOf(primitive, name)) <= 2 ** 16 && within(array, 0, 1)) replace(name, rounded(Uint16Array, array, 65535));
    }
  }
  quantizeWeights(primitive, replace);
}

/** Puts triangles in an order that suits the GPU's vertex cache, or that packs best. */
function reorder(primitive, forSize) {
  const indices = new Uint32Array(primitive.getIndices().getArray());
  const [remap, count] = MeshoptEncoder.reorderMesh(indices, true, forSize);
  const before = new Uint32Array(count);
  remap.forEach((now, old) => now < count && (before[now] = old));
  primitive.getIndices().setArray(indices.map((index) => before[index]));
  compactPrimitive(primitive);
}

function markFilters(primitive, grid, streams) {
  for (const owner of [primitive, ...primitive.listTargets()]) {
    for (const name of owner.listSemantics()) {
      const accessor = owner.getAttribute(name);
      let how = {};
      if (name === 'POSITION' && grid.precision) how = { steps: [grid.precision] };
      if (name.startsWith('TEXCOORD_')) how = { steps: uvStepsOf(primitive, name).map((count) => 1 / count) };
      // A morph target's are differences, not directions.
      if (DIRECTIONS.includes(name)) how = accessor.getNormalized() ? { direction: true } : { steps: [2 ** -8] };
      streams.describe(accessor, name, how);
    }
  }
}

/** Morph targets mostly leave vertices alone. */
function markSparse(primitive) {
  for (const accessor of primitive.listTargets().flatMap((target) => target.listAttributes())) {
    const array = accessor.getArray();
    const moved = array.reduce((count, value) => count + (value !== 0), 0);
    accessor.setSparse(moved > 0 && moved < array.length / 4);
  }
}

/** `streams` is null unless meshopt will pack the result. Returns whether KHR_mesh_quantization is needed. */
export function shrinkGeometry(document, streams) {
  const mode = streams ? 'meshopt' : 'quantize';
  const groups = new Map();
  for (const node of document.getRoot().listNodes().filter((node) => node.getMesh())) {
    const key = node.getSkin() ?? node.getMesh();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(node);
  }
  const done = new Set();
  for (const nodes of groups.values()) {
    const meshes = [...new Set(nodes.map((node) => node.getMesh()))];
    const grid = chooseGrid(nodes, meshes, mode);
    if (grid.step) scaleBack(document, nodes, grid);
    for (const primitive of meshes.flatMap((mesh) => mesh.listPrimitives()).filter((p) => !done.has(p))) {
      done.add(primitive);
      quantize(primitive, grid, streams);
      weldPrimitive(primitive);
      // Blended triangles are drawn in the order that the artist left them in.
      if (primitive.getMaterial()?.getAlphaMode() !== 'BLEND') reorder(primitive, Boolean(streams));
      if (streams) markFilters(primitive, grid, streams);
      else markSparse(primitive);
    }
  }
  const integers = (primitive) => (name) => primitive.getAttribute(name)?.getNormalized();
  return [...done].some((primitive) => ['POSITION', ...DIRECTIONS].some(integers(primitive)));
}
