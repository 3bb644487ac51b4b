import type { Observable } from '@babylonjs/core/Misc/observable.js';
import type {
  IBasePhysicsCollisionEvent,
  IPhysicsCollisionEvent,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import type { HP_WorldId } from '@babylonjs/havok';
import type { Havok } from './havok-module.js';

/** A plugin that knows whether anybody has asked it for collisions. */
class WatchedPlugin extends HavokPlugin {
  private hasBodyObservables = false;

  get observed(): boolean {
    const { onCollisionObservable, onCollisionEndedObservable } = this;
    return this.hasBodyObservables || onCollisionObservable.hasObservers() || onCollisionEndedObservable.hasObservers();
  }

  override getCollisionObservable(body: PhysicsBody, index?: number): Observable<IPhysicsCollisionEvent> {
    this.hasBodyObservables = true;
    return super.getCollisionObservable(body, index);
  }

  override getCollisionEndedObservable(body: PhysicsBody, index?: number): Observable<IBasePhysicsCollisionEvent> {
    this.hasBodyObservables = true;
    return super.getCollisionEndedObservable(body, index);
  }
}

/**
 * The events of Havok's last step, which can be walked once and stay in its memory until the next step. Babylon would
 * walk the collisions at every step and make objects of each, heard or not. So the plugin is made with a module that
 * shows it none unless it has listeners, and that notes the address of each event that it does walk.
 */
export class HavokEvents {
  readonly plugin: WatchedPlugin;
  /** Is given the address of each trigger event, during the step. */
  onTrigger: (address: number) => void = () => {};
  private readonly walked: number[] = [];

  constructor(private readonly havok: Havok) {
    const overrides: Partial<Havok> = {
      HP_World_GetCollisionEvents: (world: HP_WorldId) => {
        this.walked.length = 0;
        return this.observed ? havok.HP_World_GetCollisionEvents(world) : [havok.Result.RESULT_OK, 0];
      },
      HP_World_GetNextCollisionEvent: (world: number, address: number) => {
        this.walked.push(address);
        return havok.HP_World_GetNextCollisionEvent(world, address);
      },
      HP_World_GetNextTriggerEvent: (world: HP_WorldId, address: number) => {
        this.onTrigger(address);
        return havok.HP_World_GetNextTriggerEvent(world, address);
      },
    };
    const module: unknown = Object.create(havok, Object.getOwnPropertyDescriptors(overrides));
    this.plugin = new WatchedPlugin(false, module, { disableWorldRegions: true });
  }

  /** Whether the scene's owner listens through Babylon, to the plugin or to a body. */
  get observed(): boolean {
    return this.plugin.observed;
  }

  get waiting(): boolean {
    return this.havok.HP_World_GetCollisionEvents(this.plugin.world)[1] !== 0;
  }

  /** Hands `visit` the address of each collision event in Havok's memory. */
  readCollisions(visit: (address: number) => void): void {
    const { havok, plugin } = this;
    if (this.walked.length > 0) return this.walked.splice(0).forEach((address) => visit(address));
    const world = Number(plugin.world);
    let address = havok.HP_World_GetCollisionEvents(plugin.world)[1];
    for (; address !== 0; address = havok.HP_World_GetNextCollisionEvent(world, address)) visit(address);
  }
}
