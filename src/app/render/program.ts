/** The source of one material's shaders. */
export interface Program {
  readonly name: string;
  readonly vertex: string;
  readonly fragment: string;
  readonly attributes: readonly string[];
  /** Beyond the shared ones. */
  readonly uniforms?: readonly string[];
  readonly samplers?: readonly string[];
  readonly defines?: readonly string[];
  /** The shader's colour is premultiplied by its alpha, so alpha 0 adds light. */
  readonly blended?: boolean;
}
