/** Declares `mat4 placement()`: a vertex's world matrix, from its mesh or from its thin instance. */
export const PLACEMENT_GLSL = /* glsl */ `
#ifdef INSTANCES
attribute vec4 world0;
attribute vec4 world1;
attribute vec4 world2;
attribute vec4 world3;
mat4 placement() { return mat4(world0, world1, world2, world3); }
#else
uniform mat4 world;
mat4 placement() { return world; }
#endif
`;

/** Declares `vec4 tint`: an attribute of each thin instance, or else a uniform. */
export const TINT_GLSL = /* glsl */ `
#ifdef INSTANCES
attribute vec4 tint;
#else
uniform vec4 tint;
#endif
`;
