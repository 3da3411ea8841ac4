// Answers each line of JSON, a task and its files, with one line of JSON: a result for each file.
import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import sharp from 'sharp';

const TASKS = {
  async validate(path) {
    const { validateBytes } = (await import('gltf-validator')).default;
    const { issues } = await validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
    return issues.messages.filter((m) => m.severity === 0).map((m) => `${m.code} at ${m.pointer}: ${m.message}`);
  },

  three: async (path, options) => (await import('./three.mjs')).describe(readFileSync(path), options),

  async draco(path, { target }) {
    const { NodeIO } = await import('@gltf-transform/core');
    const { KHRDracoMeshCompression } = await import('@gltf-transform/extensions');
    const encoder = await (await import('draco3dgltf')).default.createEncoderModule();
    const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
    const document = await io.registerDependencies({ 'draco3d.encoder': encoder }).read(path);
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    await io.write(target, document);
  },

  async pixels(path, { target }) {
    const image = sharp(readFileSync(path)).ensureAlpha().toColourspace('srgb');
    const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
    writeFileSync(target, data);
    return [info.height, info.width, info.channels];
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { task, paths, ...options } = JSON.parse(line);
  const results = [];
  for (const path of paths) {
    results.push(await TASKS[task](path, options).catch((cause) => Promise.reject(new Error(`${path}: ${cause}`))));
  }
  process.stdout.write(`@playset ${JSON.stringify({ results })}\n`);
}
