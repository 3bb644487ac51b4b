/** Everything that the Inspector needs, in one module so that none of it loads until it is asked for. */
// Without these two, selecting a mesh in the Inspector throws.
import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.query.js';
import '@babylonjs/core/Engines/Extensions/engine.query.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { ShowInspector } from '@babylonjs/inspector';
import type { InspectorToken } from '@babylonjs/inspector';

/** The Inspector lays its panes out in `container`, and moves the container's children between them. */
export function showInspector(scene: Scene, container: HTMLElement): InspectorToken {
  return ShowInspector(scene, { containerElement: container, layoutMode: 'inline', themeMode: 'dark' });
}
