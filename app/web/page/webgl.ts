/**
 * Dear ImGui's renderer reads back the drawing state in every frame, to restore it afterwards. For these parts the
 * browser would first wait for the GPU. efield sets them anew before it draws, so they are answered here with their
 * defaults.
 */
export function spareStateQueries(gl: WebGL2RenderingContext): void {
  const nowhere = new Int32Array(4);
  const defaults = new Map<GLenum, GLenum | Int32Array>([
    [gl.VIEWPORT, nowhere],
    [gl.SCISSOR_BOX, nowhere],
    [gl.BLEND_SRC_RGB, gl.ONE],
    [gl.BLEND_SRC_ALPHA, gl.ONE],
    [gl.BLEND_DST_RGB, gl.ZERO],
    [gl.BLEND_DST_ALPHA, gl.ZERO],
    [gl.BLEND_EQUATION_RGB, gl.FUNC_ADD],
    [gl.BLEND_EQUATION_ALPHA, gl.FUNC_ADD],
  ]);
  const query = gl.getParameter.bind(gl);
  gl.getParameter = (name) => defaults.get(name) ?? query(name);
}
