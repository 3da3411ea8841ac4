// Shrinks images to the slot's size and encodes them as WebP, each in the way that its use can bear.
import { createHash } from 'node:crypto';
import sharp from 'sharp';
import { requireExtension, viewBytes } from './glb.mjs';

const WEBP = 'EXT_texture_webp';
const WIDEST_WEBP = 16383;
const NEAREST = 9728;
const COLOUR_USE = /(color|emissive|diffuse)Texture$/i;
// Palettes and flat art are kept exact. They are small, or their lossless files hold few bytes a pixel.
const SMALL_PIXELS = 128 * 128;
const FLAT_BYTES_PER_PIXEL = 0.25;
export const USUAL_UV_STEPS = 4096;
const REMEMBERED = 256;
const ENCODINGS = {
  exact: { lossless: true },
  colour: { quality: 85, smartSubsample: true, alphaQuality: 100 },
  // Lossy WebP halves the resolution of colour, which mixes the channels of a normal or roughness map.
  data: { nearLossless: true, quality: 60, effort: 2 },
  fine: { quality: 95, smartSubsample: true, alphaQuality: 100 },
};

const remembered = new Map(); // many files of a batch share one image

/** Each [key, texture reference] in a material, such as "normalTexture", in any extension. */
function* textureUses(table) {
  for (const [key, value] of Object.entries(table)) {
    if (key === 'extras' || typeof value !== 'object' || value === null) continue;
    if (key.endsWith('Texture') && 'index' in value) yield [key, value];
    else yield* textureUses(value);
  }
}

const imageOf = (texture) => texture.extensions?.[WEBP]?.source ?? texture.source;
const isNearest = (json, texture) => json.samplers?.[texture.sampler]?.magFilter === NEAREST;

/** sharp multiplies by alpha to resize, which would blacken the colour that a GPU reads under clear pixels. */
async function resized(open, { hasAlpha }, width, height, kernel) {
  const pixels = async (image) => {
    const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
    const small = sharp(data, { raw: info }).resize(width, height, { fit: 'fill', kernel });
    return small.toColourspace(info.channels === 1 ? 'b-w' : 'srgb').raw().toBuffer();
  };
  const raw = (channels) => ({ raw: { width, height, channels } });
  const colour = sharp(await pixels(open().removeAlpha().toColourspace('srgb')), raw(3));
  return hasAlpha ? colour.joinChannel(await pixels(open().toColourspace('srgb').extractChannel('alpha')), raw(1)) : colour;
}

async function shrink(bytes, { webp, limit, data, nearest }) {
  const open = () => sharp(bytes, { ignoreIcc: true, failOn: 'error' }); // glTF ignores colour profiles
  const about = await open().metadata();
  const longest = Math.max(about.width, about.height);
  const side = Math.min(longest, limit ?? Infinity, webp ? WIDEST_WEBP : Infinity);
  const [width, height] = [about.width, about.height].map((n) => Math.max(1, Math.round((n * side) / longest)));
  const original = { bytes, format: about.format, size: [width, height] };
  // Without `webp` even an artist's own WebP is converted, since not every engine reads it.
  if (side === longest && webp === (about.format === 'webp')) return original;

  const pixels = about.width * about.height;
  const flat = about.format !== 'jpeg' && bytes.length < pixels * FLAT_BYTES_PER_PIXEL;
  const kernel = nearest ? 'nearest' : flat ? 'linear' : 'lanczos3';
  const image = side < longest ? await resized(open, about, width, height, kernel) : open();
  if (!webp) {
    const format = about.format === 'jpeg' ? 'jpeg' : 'png';
    const encoder = format === 'jpeg' ? image.jpeg({ quality: 92, chromaSubsampling: '4:4:4' }) : image.png();
    return { ...original, bytes: await encoder.toBuffer(), format };
  }
  const encode = (kind) => image.clone().webp({ ...ENCODINGS[kind], exact: true }).toBuffer();
  const kind = flat || nearest || width * height <= SMALL_PIXELS ? 'exact' : data ? 'data' : 'colour';
  let result = await encode(kind);
  if (result.length >= bytes.length && side === longest) return original;
  if (result.length >= bytes.length && kind === 'data') result = await encode('fine');
  return { ...original, bytes: result, format: 'webp' };
}

export function shrinkImages(json, binary, webp, limit) {
  const options = (json.images ?? []).map(() => ({ webp, limit, data: false, nearest: false }));
  for (const [key, { index }] of textureUses(json.materials ?? [])) {
    const texture = json.textures[index];
    options[imageOf(texture)].data ||= !COLOUR_USE.test(key);
    options[imageOf(texture)].nearest ||= isNearest(json, texture);
  }
  return Promise.all(
    options.map(async (how, i) => {
      const bytes = viewBytes(binary, json.bufferViews[json.images[i].bufferView]);
      const key = createHash('sha256').update(JSON.stringify(how)).update(bytes).digest('base64');
      if (remembered.size > REMEMBERED) remembered.delete(remembered.keys().next().value);
      // A copy, so that remembering an image does not hold on to the whole file.
      if (!remembered.has(key)) remembered.set(key, shrink(bytes.slice(), how));
      return remembered.get(key).catch((error) => {
        throw new Error(`its image "${json.images[i].name ?? i}" cannot be read (${error.message.trim()})`);
      });
    }),
  );
}

/** For each UV set that a material reads, how many steps from 0 to 1 its U and its V need. */
export function uvSteps(material, json, shrunk) {
  const steps = {};
  for (const [, { index, texCoord = 0, extensions }] of textureUses(material)) {
    const [texture, transform] = [json.textures[index], extensions?.KHR_texture_transform];
    const { size } = shrunk[imageOf(texture)];
    const tiling = Math.max(1, ...(transform?.scale ?? []).map(Math.abs));
    const fine = Math.max(USUAL_UV_STEPS, 4 * tiling * Math.max(...size));
    // On such a texture a coarse grid still hits the middle of every texel, so a palette's colours stay true.
    const aligned = (n) => !transform && !isNearest(json, texture) && Number.isInteger(Math.log2(n));
    const name = `TEXCOORD_${transform?.texCoord ?? texCoord}`;
    const needed = size.map((n) => (aligned(n) ? Math.min(fine, Math.max(256, 8 * n)) : fine));
    steps[name] = needed.map((count, axis) => Math.max(count, steps[name]?.[axis] ?? 0));
  }
  return steps;
}

export function embedImages(json, shrunk, output) {
  shrunk.forEach(({ bytes, format }, i) => {
    const bufferView = (json.bufferViews ??= []).push(output.add(bytes)) - 1;
    Object.assign(json.images[i], { bufferView, mimeType: `image/${format}` });
  });
  for (const texture of json.textures ?? []) {
    const source = imageOf(texture);
    const { [WEBP]: _, ...others } = texture.extensions ?? {};
    const webp = shrunk[source].format === 'webp';
    if (webp) others[WEBP] = { source };
    texture.source = webp ? undefined : source;
    texture.extensions = Object.keys(others).length ? others : undefined;
  }
  requireExtension(json, WEBP, shrunk.some(({ format }) => format === 'webp'));
}
