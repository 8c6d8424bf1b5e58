// SMAA's second pass. It follows each edge to its ends, tells from the edges that cross there which line the steps
// stand for, and works out the areas that this line cuts off, in place of looking them up in a table.
// Red is how much a pixel takes from the one above, and green how much that takes from it; blue and alpha say the same
// of the one on its left.
#define PREMULTIPLIED
uniform sampler2D edges;
uniform float rounding;

const int REACH = 32, DIAGONAL_REACH = 12;

// With `turned`, x and y change places, so that the same code serves upright edges.
bvec2 edges_at(ivec2 pixel, bool turned) {
  vec2 found = texelFetch(edges, clamp(turned ? pixel.yx : pixel, ivec2(0), ivec2(IMAGE_SIZE) - 1), 0).rg;
  return greaterThan(turned ? found.yx : found, vec2(0.5));
}

bool top(ivec2 pixel, bool turned) { return edges_at(pixel, turned).y; }

// Whether a pixel has an edge on its left, for the way -1, or on its right, for 1.
bool side(ivec2 pixel, int way, bool turned) { return edges_at(pixel + ivec2(max(way, 0), 0), turned).x; }

// How far the top edge goes on; whether an edge crosses its end in this row, and in the row above.
vec3 follow(ivec2 pixel, int way, bool turned) {
  for (int steps = 0; steps < REACH; steps++) {
    bool below = side(pixel, way, turned), above = side(pixel - ivec2(0, 1), way, turned);
    pixel.x += way;
    if (below || above || !top(pixel, turned)) return vec3(steps, below, above);
  }
  return vec3(REACH, 0.0, 0.0);
}

// The area under a line that falls from half a pixel, at an end of the edge, to nothing at its middle.
float wedge(float from, float middle) {
  vec2 span = min(vec2(from, from + 1.0), middle);
  return (span.y - span.x) * 0.5 * (1.0 - (span.x + span.y) * 0.5 / middle);
}

vec2 straight(ivec2 pixel, bool turned) {
  vec3 left = follow(pixel, -1, turned), right = follow(pixel, 1, turned);
  vec2 heights = vec2(left.y - left.z, right.y - right.z);
  // An end that is crossed both ways continues the slope that the other end begins.
  heights -= heights.yx * vec2(left.y * left.z, right.y * right.z);
  float extent = left.x + right.x + 1.0;
  vec2 areas = vec2(wedge(left.x, extent * 0.5), wedge(right.x, extent * 0.5));
  if (heights.x * heights.y > 0.0) areas = mix(sqrt(areas * 2.0) * 0.5, areas, min(extent / 32.0, 1.0)); // a short bump
  areas *= heights;
  vec2 taken = vec2(max(areas.x, 0.0) + max(areas.y, 0.0), -min(areas.x, 0.0) - min(areas.y, 0.0));

  // Where the crossing edge at the nearer end is long, this is a real corner, and stays sharp.
  vec2 nearer = step(vec2(left.x, right.x), vec2(right.x, left.x));
  nearer *= (1.0 - rounding) / (nearer.x + nearer.y);
  ivec2 first = pixel - ivec2(left.x, 0), last = pixel + ivec2(right.x, 0);
  vec2 below = vec2(side(first + ivec2(0, 1), -1, turned), side(last + ivec2(0, 1), 1, turned));
  vec2 above = vec2(side(first - ivec2(0, 2), -1, turned), side(last - ivec2(0, 2), 1, turned));
  return taken * (1.0 - vec2(dot(nearer, below), dot(nearer, above)));
}

// A line at 45 degrees, from 0 where it halves this pixel to 1 where it halves the one above.
vec2 cut_at(float height) { return 0.5 * vec2((1.0 - height) * (1.0 - height), height * height); }

// The areas for stairs of single steps that rise in the direction `way`, or zeros if there are none.
vec2 diagonal(ivec2 pixel, int way) {
  ivec2 rise = ivec2(way, -1), high = pixel, low = pixel;
  int up = 0, down = 0;
  for (; up < DIAGONAL_REACH && side(high + rise, -way, false) && top(high + rise, false); up++) high += rise;
  for (; down < DIAGONAL_REACH && side(low, -way, false) && top(low - rise, false); down++) low -= rise;
  if (up + down < 3) return vec2(0.0);
  // A wider step at an end shows a line flatter than the stairs, and a taller one a steeper line.
  vec2 wider = vec2(top(low - ivec2(way, 0), false), top(high + ivec2(way, 0), false));
  vec2 taller = vec2(side(low + ivec2(0, 1), -way, false), side(high + rise - ivec2(0, 1), -way, false));
  vec2 ends = 0.5 + 0.5 * (wider - taller) * vec2(1.0, -1.0), doubt = 0.5 - abs(ends - 0.5);
  float along = (float(down) + 0.5) / float(up + down + 1);
  float height = mix(ends.x, ends.y, along), unsure = mix(doubt.x, doubt.y, along);
  return (cut_at(height - unsure) + cut_at(height + unsure)) * 0.5;
}

// A software renderer runs both sides of every branch, and the body of every loop once. So the cases are loops that are
// empty for most pixels, which then cost half as much.
vec4 shade(vec2 uv) {
  ivec2 pixel = ivec2(uv * IMAGE_SIZE);
  bvec2 found = edges_at(pixel, false);
  vec4 weights = vec4(0.0);
  for (int way = found.y ? -1 : 2; way < 2; way += 2) weights.rg = min(weights.rg + diagonal(pixel, way), 0.5);
  bool is_diagonal = weights.r + weights.g > 0.0;
  for (int turn = is_diagonal ? 2 : found.y ? 0 : 1; turn < (found.x ? 2 : 1); turn++) {
    vec2 taken = straight(turn == 1 ? pixel.yx : pixel, turn == 1);
    weights += turn == 1 ? vec4(0.0, 0.0, taken) : vec4(taken, 0.0, 0.0);
  }
  return weights;
}
