// Prints the report's viewer as one plain script, with the libraries that it uses and their licences.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const libraries = fileURLToPath(new URL('../node_modules', import.meta.url));
const licences = ['three/LICENSE', 'meshoptimizer/LICENSE.md'].map(
  (name) => `/*! ${name}\n\n${readFileSync(join(libraries, name), 'utf8')}*/`,
);
const { outputFiles } = buildSync({
  entryPoints: [process.argv[2]],
  // Look for libraries here, and never in a node_modules above Playset's own folder.
  absWorkingDir: libraries,
  alias: { three: 'three' },
  tsconfigRaw: {},
  banner: { js: licences.join('\n') },
  bundle: true,
  minify: true,
  write: false,
  logLevel: 'error',
});
process.stdout.write(outputFiles[0].text);
