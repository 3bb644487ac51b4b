import type { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import type { HP_WorldId } from '@babylonjs/havok';
import type { Havok } from './havok-module.js';

/**
 * The collision events of Havok's last step, which can be read once and last until the next step. Babylon would read
 * them at every step and make objects of each, heard or not, so this takes that job from the plugin.
 */
export class CollisionEvents {
  private readonly deliver: (world: HP_WorldId) => void;
  private readonly bodyObservables: readonly ReadonlyMap<bigint, unknown>[];

  constructor(
    private readonly havok: Havok,
    private readonly plugin: HavokPlugin,
  ) {
    this.deliver = Reflect.get(plugin, '_notifyCollisions') as (world: HP_WorldId) => void;
    this.bodyObservables = ['_bodyCollisionObservable', '_bodyCollisionEndedObservable'].map(
      (name) => Reflect.get(plugin, name) as ReadonlyMap<bigint, unknown>,
    );
    Reflect.set(plugin, '_notifyCollisions', () => {});
  }

  /** Whether the scene's owner listens through Babylon, to the plugin or to a body. */
  get observed(): boolean {
    const { onCollisionObservable, onCollisionEndedObservable } = this.plugin;
    if (onCollisionObservable.hasObservers() || onCollisionEndedObservable.hasObservers()) return true;
    return this.bodyObservables.some((observables) => observables.size > 0);
  }

  get waiting(): boolean {
    return this.havok.HP_World_GetCollisionEvents(this.plugin.world)[1] !== 0;
  }

  /** Hands `visit` the address of each event in Havok's memory, and Babylon's observers their events. */
  drain(visit: (address: number) => void): void {
    const { havok, plugin } = this;
    const next = (world: number, address: number): number => {
      visit(address);
      return havok.HP_World_GetNextCollisionEvent(world, address);
    };
    if (this.observed) {
      // There is one pass for both, so the plugin makes it, through a module whose "next" we overhear.
      const overheard: unknown = Object.create(havok, { HP_World_GetNextCollisionEvent: { value: next } });
      return this.deliver.call(Object.create(plugin, { _hknp: { value: overheard } }), plugin.world);
    }
    const world = Number(plugin.world);
    for (let address = havok.HP_World_GetCollisionEvents(plugin.world)[1]; address !== 0;)
      address = next(world, address);
  }
}
