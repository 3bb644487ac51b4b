import type { Scene } from '@babylonjs/core/scene.js';
import type { InspectorToken } from '@babylonjs/inspector';
import { messageOf } from './notices.js';
import type { Notices } from './notices.js';

/** Opens and closes the Babylon Inspector, fetching it the first time. */
export class InspectorSwitch {
  private token: InspectorToken | null = null;
  private loading = false;
  private readonly scene: Scene;
  private readonly container: HTMLElement;
  private readonly notices: Notices;

  constructor(scene: Scene, container: HTMLElement, notices: Notices) {
    this.scene = scene;
    this.container = container;
    this.notices = notices;
  }

  get open(): boolean {
    return this.token !== null && !this.token.isDisposed;
  }

  async toggle(): Promise<void> {
    if (this.loading) return;
    if (this.open) return this.token?.dispose();
    this.loading = true;
    const progress = this.notices.progress('Loading the Inspector');
    try {
      const { showInspector } = await import('./inspector.js');
      this.token = showInspector(this.scene, this.container);
    } catch (error) {
      this.notices.warn(`The Inspector failed to load (${messageOf(error)}).`);
    } finally {
      this.loading = false;
      progress.close();
    }
  }
}
