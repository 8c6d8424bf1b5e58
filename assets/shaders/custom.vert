// Places a corner of a record (host/gfx/layers.h), of a mesh, or of the rectangle that covers the view.
layout(location = 0) in vec2 brasa_origin;
layout(location = 1) in vec4 brasa_axes; // a mesh has its u and v here
layout(location = 2) in vec4 brasa_record_texels;
layout(location = 3) in vec4 brasa_color;
layout(location = 4) in float brasa_record_form;

uniform vec4 brasa_shape[4]; // material_shape in host/gfx/materials.h

void main() {
  const int FORM_SOLID = 1, FORM_ROUND = 2, FORM_TRIANGLE = 4, FORM_TURNED = 8, SHAPE_RECORDS = 0, SHAPE_MESH = 1;
  int kind = int(brasa_shape[1].z), form = int(kind == SHAPE_RECORDS ? brasa_record_form : brasa_shape[1].w);
  bool solid = (form & FORM_SOLID) != 0;
  brasa_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  brasa_texels = solid ? vec4(0.0, 0.0, 1.0, 1.0) : kind == SHAPE_RECORDS ? brasa_record_texels : brasa_shape[2];
  brasa_form = vec4(solid, (form & FORM_TURNED) != 0, 0.0, -1.0);
  brasa_tint = brasa_color;

  if (kind == SHAPE_MESH) {
    brasa_device = point_to_device(mat2(brasa_shape[0]) * brasa_origin + brasa_shape[1].xy);
    brasa_uv = brasa_axes.xy;
    brasa_tint *= brasa_shape[3];
  } else if (kind != SHAPE_RECORDS) {
    brasa_device = mix(brasa_frame[2].xy, brasa_frame[2].zw, brasa_uv);
    brasa_tint = brasa_shape[3];
  } else if ((form & FORM_TRIANGLE) != 0) {
    brasa_device = point_to_device(gl_VertexID == 0 ? brasa_origin : gl_VertexID == 1 ? brasa_axes.xy : brasa_axes.zw);
    brasa_uv = vec2(0.0);
  } else {
    vec2 across = vector_to_device(brasa_axes.xy), down = vector_to_device(brasa_axes.zw);
    bool circular = (form & FORM_ROUND) != 0;
    if (circular) {
      vec2 size = vec2(length(across), length(down));
      float radius = min(size.x, size.y) * 0.5, hole = brasa_record_texels.x / 65535.0;
      brasa_uv += (brasa_uv - 0.5) / size;
      brasa_form.zw = vec2(radius, hole > 0.0 ? radius * hole - 0.5 : -1.0);
    }
    brasa_device = point_to_device(brasa_origin) + across * brasa_uv.x + down * brasa_uv.y;
    if (is_upright(across, down) && !circular && (brasa_frame[3].x < 0.5 || solid)) brasa_device = snap(brasa_device);
  }
#if MOVES
  vec2 brasa_point = POSITION;
  brasa_device += vector_to_device(move(brasa_point, brasa_uv) - brasa_point);
#endif
  gl_Position = device_to_clip(brasa_device);
}
