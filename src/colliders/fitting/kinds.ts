export const FIT_KINDS = [
  'box',
  'obb',
  'sphere',
  'sphere-ritter',
  'sphere-centred',
  'sphere-unreal',
  'capsule',
  'capsule-unreal',
  'kdop10x',
  'kdop10y',
  'kdop10z',
  'kdop18',
  'kdop26',
  'hull',
  'decomposition',
] as const;

export type FitKind = (typeof FIT_KINDS)[number];

/** What a button or a help text says of each kind. */
export const FIT_INFO: Readonly<Record<FitKind, { readonly label: string; readonly description: string }>> = {
  box: { label: 'Box', description: 'The bounding box along the axes of the model' },
  obb: { label: 'Tight box', description: 'A box turned to take the least volume' },
  sphere: { label: 'Sphere', description: 'The exact smallest sphere' },
  'sphere-ritter': { label: 'Ritter sphere', description: 'Grown from two distant vertices, a vertex at a time' },
  'sphere-centred': { label: 'Centred sphere', description: 'The sphere about the centre of the bounding box' },
  'sphere-unreal': { label: 'Unreal sphere', description: 'The smaller of the Ritter and the centred sphere' },
  capsule: { label: 'Capsule', description: 'A tight capsule along the best axis' },
  'capsule-unreal': { label: 'Unreal capsule', description: 'Grown about the centre and longest side of the box' },
  kdop10x: { label: '10-DOP X', description: 'The bounding box with its four edges along X bevelled' },
  kdop10y: { label: '10-DOP Y', description: 'The bounding box with its four edges along Y bevelled' },
  kdop10z: { label: '10-DOP Z', description: 'The bounding box with its four edges along Z bevelled' },
  kdop18: { label: '18-DOP', description: 'The bounding box with every edge bevelled' },
  kdop26: { label: '26-DOP', description: 'The bounding box with every edge and corner bevelled' },
  hull: { label: 'Hull', description: 'The convex hull, grown outward if it must keep to a vertex budget' },
  decomposition: { label: 'Decomposition', description: 'Several hulls that follow a concave model' },
};
