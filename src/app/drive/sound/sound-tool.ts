/** Gives the drive its sound. It is heard only while time flows by itself and the drive is being stepped. */
import type { Controls } from '../../../vehicles/board-input.js';
import type { DriveExtension, DriveParts } from '../drive-extension.js';
import { ImpactFinder } from './impacts.js';
import { takeCues } from './cues.js';
import { mixOf } from './mix.js';
import type { Shot } from './shots.js';
import { Soundscape } from './soundscape.js';

export function soundTool({ context: { speaker, playback }, host }: DriveParts): DriveExtension {
  const finder = new ImpactFinder();
  /** The strongest of each kind since the last picture. */
  const shots = new Map<Shot, number>();
  /** Of the latest step, if there was one since the last picture. */
  let input: Controls | null = null;
  let soundscape: Soundscape | null = null;
  let played = 0;

  const audible = (): boolean => playback.flowing && !speaker.muted && !document.hidden;
  speaker.use();
  document.addEventListener('visibilitychange', () => soundscape?.drone.hush());
  host.run.observe({
    onStep([controls]) {
      if (!audible()) return;
      input = controls;
      finder.listen(host.session, (impact, strength) => shots.set(impact, Math.max(strength, shots.get(impact) ?? 0)));
    },
  });

  function sound(scape: Soundscape): void {
    for (const [shot, strength] of shots) played += Number(scape.fire(shot, strength));
    if (!input) return;
    const { vehicle, speed, airborne, boosting } = host.session;
    const boost = boosting ? 1 : input.boost;
    const throttle = Math.abs(input.throttle);
    scape.drone.play(mixOf({ vehicle, speed, airborne, throttle, boost, drift: input.drift, rate: playback.rate }));
  }

  return {
    draw() {
      for (const cue of takeCues()) shots.set(cue, 1);
      const output = audible() ? speaker.output : null;
      if (output) sound((soundscape ??= new Soundscape(output.context, output.input)));
      else soundscape?.drone.hush();
      shots.clear();
      input = null;
    },
    state: () => ({ sound: { started: soundscape !== null, shots: played } }),
  };
}
