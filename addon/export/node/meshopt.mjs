// Writes EXT_meshopt_compression with one stream for each kind of data in the whole file.
//
// The stock extension starts new streams for each primitive, whose headers outweigh a low-poly mesh, and
// gives every translation 12 bits, however far it goes.
import { BufferUtils, Extension, PropertyType, WriterContext } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';

const NAME = 'EXT_meshopt_compression';
const NORMAL_BITS = 8;
const ROTATION_BITS = 12;
const MANTISSA = 2 ** 23 - 1;
const HEADER_BYTES = 130; // of JSON, for a packed stream
const { ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER } = WriterContext.BufferViewUsage;

/** Each element widened with zeros. */
function widened(Type, array, width, wider) {
  const result = new Type((array.length / width) * wider);
  for (let from = 0, to = 0; from < array.length; from += width, to += wider) {
    for (let i = 0; i < width; i++) result[to + i] = array[from + i];
  }
  return result;
}

/** The accessor's bytes as the codec takes them, and its values as a viewer will see them. */
function filtered(accessor, usage, { steps, direction, rotation }) {
  const [array, count, width] = [accessor.getArray(), accessor.getCount(), accessor.getElementSize()];
  if (direction) {
    const units = widened(Float32Array, array, width, 4).map((value) => value / 127);
    return { filter: 'OCTAHEDRAL', data: MeshoptEncoder.encodeFilterOct(units, count, 4, NORMAL_BITS) };
  }
  if (rotation) {
    const data = MeshoptEncoder.encodeFilterQuat(array, count, 8, ROTATION_BITS);
    return { filter: 'QUATERNION', data, row: { componentType: 5122, normalized: true } };
  }
  if (steps && array instanceof Float32Array) {
    // One exponent for each axis is a fixed grid: as precise far from the origin as near it.
    const exponents = steps.map((step) => Math.max(-100, Math.floor(Math.log2(step))));
    const units = exponents.map((exponent) => 2 ** exponent);
    const whole = (value, i) => Math.round(value / units[i % units.length]);
    if (array.every((value, i) => Math.abs(whole(value, i)) <= MANTISSA)) {
      const data = new Int32Array(array.length);
      array.forEach((value, i) => (data[i] = (exponents[i % units.length] << 24) | (whole(value, i) & 0xffffff)));
      return { filter: 'EXPONENTIAL', data, snap: (value, i) => whole(value, i) * units[i % units.length] };
    }
  }
  if (usage === ELEMENT_ARRAY_BUFFER) return { data: array };
  const bytes = array.BYTES_PER_ELEMENT;
  return { data: widened(array.constructor, array, width, BufferUtils.padNumber(width * bytes) / bytes) };
}

export class MeshoptStreams extends Extension {
  static EXTENSION_NAME = NAME;
  extensionName = NAME;
  prewriteTypes = [PropertyType.ACCESSOR];
  #described = new Map();
  #streams = new Map();

  /** Like data packs best together. `steps` says how finely floats must be kept: for all axes, or for each. */
  describe(accessor, kind, how) {
    this.#described.set(accessor, { kind, ...how });
  }

  description(accessor) {
    return this.#described.get(accessor) ?? {};
  }

  prewrite(context) {
    const root = this.document.getRoot();
    const rows = context.jsonDoc.json.accessors;
    const times = new Set(root.listAnimations().flatMap((clip) => clip.listSamplers().map((s) => s.getInput())));
    for (const accessor of root.listAccessors()) {
      const usage = context.getAccessorUsage(accessor);
      const how = this.description(accessor);
      const { filter, data, snap, row: changes } = filtered(accessor, usage, how);
      const row = { ...context.createAccessorDef(accessor), ...changes };
      if (row.min && snap) Object.assign(row, { min: row.min.map(snap), max: row.max.map(snap) });
      const stride = data.byteLength / row.count;
      const key = [usage, usage === ARRAY_BUFFER ? how.kind : times.has(accessor), filter, stride].join();
      if (!this.#streams.has(key)) this.#streams.set(key, { usage, filter, stride, count: 0, parts: [], rows: [] });
      const stream = this.#streams.get(key);
      row.byteOffset = stream.count * stride;
      stream.count += row.count;
      stream.parts.push(BufferUtils.toView(data));
      stream.rows.push(row);
      context.accessorIndexMap.set(accessor, rows.push(row) - 1);
    }
    for (const stream of this.#streams.values()) {
      const plain = BufferUtils.concat(stream.parts);
      stream.mode = stream.usage === ELEMENT_ARRAY_BUFFER ? 'TRIANGLES' : 'ATTRIBUTES';
      const packed = MeshoptEncoder.encodeGltfBuffer(plain, stream.count, stream.stride, stream.mode);
      stream.packedLength = (stream.filter || packed.length + HEADER_BYTES < plain.length) && packed.length;
      stream.bytes = BufferUtils.pad(stream.packedLength ? packed : plain);
    }
    const all = [...this.#streams.values()].map((stream) => stream.bytes);
    if (all.length) context.otherBufferViews.set(root.listBuffers()[0], all);
    return this;
  }

  write(context) {
    const { json } = context.jsonDoc;
    let unpacked = 0;
    for (const { usage, filter, stride, count, mode, bytes, packedLength, rows } of this.#streams.values()) {
      const index = context.otherBufferViewsIndexMap.get(bytes);
      for (const row of rows) row.bufferView = index;
      const view = json.bufferViews[index];
      view.byteLength = count * stride;
      view.byteStride = usage === ARRAY_BUFFER ? stride : undefined;
      view.target = WriterContext.USAGE_TO_TARGET[usage];
      if (!packedLength) continue;
      const packed = { buffer: 0, byteOffset: view.byteOffset, byteLength: packedLength, byteStride: stride };
      Object.assign(view, { buffer: 1, byteOffset: unpacked, extensions: { [NAME]: { ...packed, count, mode, filter } } });
      unpacked += BufferUtils.padNumber(view.byteLength);
    }
    if (unpacked) json.buffers.push({ byteLength: unpacked, extensions: { [NAME]: { fallback: true } } });
    return this;
  }
}
