/** Each kind of collider has a colour and a name, in the view and in the lists. None is a solver's amber or cyan. */
import type { ColliderKind } from '../../colliders/collider.js';

export const KINDS: Readonly<Record<ColliderKind, { readonly label: string; readonly css: string }>> = {
  box: { label: 'Box', css: '#5dff8f' },
  sphere: { label: 'Sphere', css: '#ff8ae2' },
  capsule: { label: 'Capsule', css: '#fff36b' },
  cylinder: { label: 'Cylinder', css: '#c79bff' },
  hull: { label: 'Hull', css: '#7fa6ff' },
  mesh: { label: 'Triangles', css: '#ffffff' },
};

/** Where a faulty collider and the right one differ. */
export const GAP_CSS = '#ff3355';
