"""The one shader that draws every shape, as a quad whose edge comes from a signed distance."""

# The stubs for gpu lack its constructors and results.
# pyright: reportCallIssue=false

from functools import cache

import gpu

BOX, LINE, ARC, TRIANGLE, LETTERS, PICTURE = range(6)
# Four numbers each. `corner` is the position, then the place on a texture; `style` starts with the kind.
ATTRIBUTES = ("corner", "tint", "style", "first", "second")

_VERTEX = """
void main() {
  v_corner = corner;
  v_tint = tint;
  v_style = style;
  v_first = first;
  v_second = second;
  gl_Position = vec4(corner.x / viewport.x * 2.0 - 1.0, 1.0 - corner.y / viewport.y * 2.0, 0.0, 1.0);
}
"""

_FRAGMENT = """
float to_segment(vec2 p, vec2 a, vec2 b) {
  vec2 along = b - a;
  return length(p - a - along * clamp(dot(p - a, along) / max(dot(along, along), 1e-6), 0.0, 1.0));
}

float side_of(vec2 p, vec2 a, vec2 b) {
  return sign((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x));
}

void main() {
  vec2 p = v_corner.xy;
  vec4 texel = texture(sheet, v_corner.zw);
  vec4 paint = v_tint;
  int kind = int(v_style.x + 0.5);
  float reach = v_style.y;
  float away = -1.0;
  if (kind == 0) {
    vec2 q = abs(p - v_first.xy) - v_first.zw + reach;
    away = length(max(q, vec2(0.0))) + min(max(q.x, q.y), 0.0) - reach;
    if (v_style.z > 0.0) {
      away = max(away, -away - v_style.z);
    }
  }
  else if (kind == 1) {
    away = to_segment(p, v_first.xy, v_first.zw) - reach;
  }
  else if (kind == 2) {
    vec2 q = p - v_first.xy;
    vec2 middle = v_second.xy;
    q = vec2(abs(q.x * middle.y - q.y * middle.x), dot(q, middle));
    bool beyond = v_second.w * q.x > v_second.z * q.y;
    away = (beyond ? length(q - v_second.zw * v_first.z) : abs(length(q) - v_first.z)) - reach;
  }
  else if (kind == 3) {
    vec2 a = v_first.xy;
    vec2 b = v_first.zw;
    vec2 c = v_second.xy;
    away = min(to_segment(p, a, b), min(to_segment(p, b, c), to_segment(p, c, a)));
    bool inside = abs(side_of(p, a, b) + side_of(p, b, c) + side_of(p, c, a)) > 2.5;
    away = (inside ? -away : away) - reach;
  }
  else if (kind == 4) {
    paint.a *= texel.a;
  }
  else {
    paint *= vec4(texel.rgb / max(texel.a, 1e-3), texel.a);
  }
  float soft = v_style.w;
  paint.a *= soft > 0.0 ? 1.0 - smoothstep(-soft, soft, away) : clamp(0.5 - away, 0.0, 1.0);
  if (srgbTarget) {
    /* A viewport blends in linear light, which thins what is dark and swells what is light. */
    float light = dot(paint.rgb, vec3(0.3, 0.6, 0.1));
    paint.a = mix(1.0 - pow(max(1.0 - paint.a, 0.0), 1.9), pow(max(paint.a, 0.0), 1.5), light);
    vec3 curved = pow((paint.rgb + 0.055) / 1.055, vec3(2.4));
    paint.rgb = mix(paint.rgb / 12.92, curved, step(vec3(0.04045), paint.rgb));
  }
  result = paint;
}
"""


@cache
def vertex_format() -> gpu.types.GPUVertFormat:
    layout = gpu.types.GPUVertFormat()
    for name in ATTRIBUTES:
        layout.attr_add(id=name, comp_type="F32", len=4, fetch_mode="FLOAT")
    return layout


def make_shader() -> gpu.types.GPUShader:
    info, passed = gpu.types.GPUShaderCreateInfo(), gpu.types.GPUStageInterfaceInfo("playset_hud")
    for n, name in enumerate(ATTRIBUTES):
        info.vertex_in(n, "VEC4", name)
        (passed.flat if n else passed.smooth)("VEC4", f"v_{name}")
    info.vertex_out(passed)
    info.push_constant("VEC2", "viewport")
    info.push_constant("BOOL", "srgbTarget")  # Blender sets a constant of this name itself
    info.sampler(0, "FLOAT_2D", "sheet")
    info.fragment_out(0, "VEC4", "result")
    info.vertex_source(_VERTEX)
    info.fragment_source(_FRAGMENT)
    return gpu.shader.create_from_info(info)
