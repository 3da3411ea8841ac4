// Answers each line of JSON on standard input with one line of JSON, as core/process.py expects.
import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { optimize } from './optimize.mjs';

const TASKS = {
  optimize,
  decode: async (bytes) => (await import('./decode.mjs')).decode(bytes),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { task, source, target, ...options } = JSON.parse(line);
  const answer = {};
  try {
    writeFileSync(target, await TASKS[task](readFileSync(source), options));
  } catch (error) {
    answer.error = error?.message || String(error);
  }
  process.stdout.write(`@playset ${JSON.stringify(answer)}\n`);
}
