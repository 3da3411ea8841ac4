// The GLB container. glTF Transform's own writer gives no chance to touch the JSON on its way out.
import { BufferUtils, GLB_BUFFER, Logger, NodeIO } from '@gltf-transform/core';

export const newIO = () => new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT));

export async function unpack(bytes) {
  if (bytes.length < 20 || bytes.toString('latin1', 0, 4) !== 'glTF') throw new Error('it is not a GLB file');
  if (bytes.readUInt32LE(8) > bytes.length) throw new Error('the file is cut off');
  // A copy starts on a boundary that every typed array accepts.
  const { json, resources } = await newIO().binaryToJSON(new Uint8Array(bytes));
  return { json, binary: resources[GLB_BUFFER] ?? new Uint8Array() };
}


export const toDocument = (io, json, binary) => io.readJSON({ json, resources: { [GLB_BUFFER]: binary } });

export function viewBytes(binary, { byteOffset = 0, byteLength }) {
  if (byteOffset + byteLength > binary.length) throw new Error('the file is cut off');
  return binary.subarray(byteOffset, byteOffset + byteLength);
}

/** A binary chunk that grows at its end. */
export class Binary {
  parts = [];
  length = 0;

  add(array) {
    const place = { buffer: 0, byteOffset: this.length, byteLength: array.byteLength };
    this.parts.push(BufferUtils.pad(BufferUtils.toView(array)));
    this.length += this.parts.at(-1).length;
    return place;
  }
}

export function pack(json, binary) {
  if (binary.length) json.buffers = [{ byteLength: binary.length }, ...(json.buffers ?? []).slice(1)];
  const text = BufferUtils.pad(Buffer.from(JSON.stringify(json)), 0x20);
  const word = (value) => BufferUtils.toView(Uint32Array.of(value));
  const chunks = [word(text.length), Buffer.from('JSON'), text];
  if (binary.length) chunks.push(word(binary.length), Buffer.from('BIN\0'), ...binary.parts);
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 12);
  return Buffer.concat([Buffer.from('glTF'), word(2), word(length), ...chunks]);
}

/** Adds an extension to both of a file's lists, or takes it off them. */
export function requireExtension(json, name, wanted) {
  for (const list of ['extensionsUsed', 'extensionsRequired']) {
    const names = (json[list] ?? []).filter((other) => other !== name).concat(wanted ? [name] : []);
    json[list] = names.length ? names.sort() : undefined;
  }
}
