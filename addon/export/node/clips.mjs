// Shrinks clips without resampling them: every key of a moving track stays at its own time.
import { stretch } from './geometry.mjs';

const STILL = 1e-6;
const TRANSLATION_METRES = 0.0001;
const TRANSLATION_SHARE = 2 ** -10; // of the track's largest value, for models far smaller than a metre
const FACTOR_STEP = 2 ** -13; // of a scale or a morph weight
const REST = { translation: 'getTranslation', rotation: 'getRotation', scale: 'getScale' };

const near = (a, b) => Math.abs(a - b) <= STILL * Math.max(1, Math.abs(a));
const largest = (array) => array.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

function describe(channel) {
  const [sampler, node, path] = [channel.getSampler(), channel.getTargetNode(), channel.getTargetPath()];
  const [times, values] = [sampler.getInput().getArray(), sampler.getOutput().getArray()];
  const cubic = sampler.getInterpolation() === 'CUBICSPLINE';
  const first = values.slice(0, values.length / times.length);
  const still = !cubic && values.every((value, i) => near(value, first[i % first.length]));
  const resting = still && path in REST && node[REST[path]]().every((value, i) => near(value, first[i]));
  return { channel, sampler, node, path, times, values, cubic, first, still, resting };
}

function stepOf({ node, path, values }) {
  if (path !== 'translation') return FACTOR_STEP * Math.min(1, largest(values) || 1);
  const parent = node.getParentNode();
  const metres = TRANSLATION_METRES / (parent ? stretch(parent.getWorldMatrix()) : 1);
  return Math.min(metres, TRANSLATION_SHARE * (largest(values) || 1));
}

export function shrinkClips(document, streams) {
  const clips = document.getRoot().listAnimations();
  const tracksOf = clips.map((clip) => clip.listChannels().map(describe));
  // A track at rest is needed if another clip moves the same thing: it is what moves it back.
  const moved = { translation: new Set(), rotation: new Set(), scale: new Set(), weights: new Set() };
  for (const { node, path, resting } of tracksOf.flat()) if (!resting) moved[path].add(node);

  clips.forEach((clip, i) => {
    const last = tracksOf[i].reduce((a, b) => (b.times.at(-1) > a.times.at(-1) ? b : a));
    const end = last.times.at(-1);
    const needed = tracksOf[i].filter(({ node, path }) => moved[path].has(node));
    if (!needed.some((track) => track.still || track.times.at(-1) === end)) needed.push(last);
    const kept = new Set(needed);
    const endTime = last.sampler.getInput().clone().setArray(Float32Array.of(end));
    const held = new Map();
    for (const track of tracksOf[i]) {
      const { channel, sampler, path, still, first, cubic } = track;
      const key = still && `${path === 'weights'} ${first}`;
      if (!kept.has(track) || held.has(key)) {
        if (kept.has(track)) channel.setSampler(held.get(key));
        else channel.dispose();
        sampler.dispose();
        continue;
      }
      const output = sampler.getOutput().clone();
      sampler.setOutput(output);
      // One key holds for the whole clip, and at the end it also keeps the clip's duration.
      if (still) held.set(key, sampler.setInput(endTime).setOutput(output.setArray(first)));
      if (cubic) continue; // tangents are neither unit length nor on the values' scale
      if (streams) {
        streams.describe(output, path, path === 'rotation' ? { rotation: true } : { steps: [stepOf(track)] });
      } else if (path === 'rotation') {
        const shorts = Int16Array.from(output.getArray(), (v) => Math.round(Math.max(-1, Math.min(1, v)) * 32767));
        output.setArray(shorts).setNormalized(true);
      }
    }
  });
}
