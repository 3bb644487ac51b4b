/** The cues and the words that mark the moments of a race. */
import type { DriveReadings } from '../../../drive/drive-readings.js';
import type { RiderStats } from '../../../drive/drive-state.js';
import { standingsOf } from '../../../drive/race/race-rules.js';
import { COUNTDOWN_STEPS } from '../../../drive/race/race-setup.js';
import { DEFAULT_STEP_RATE } from '../../../physics/clock.js';
import type { Notices } from '../../shell/notices.js';
import { playCue } from '../sound/cues.js';

/** Returns what to call after each step of a race. */
export function raceAnnouncer(notices: Notices): (drive: DriveReadings) => void {
  let last: { readonly steps: number; readonly stats: readonly RiderStats[] } = { steps: -1, stats: [] };
  return (drive) => {
    const { steps, riders, race } = drive;
    const people = riders.slice(0, race?.people).map(({ stats }) => stats);
    const before = steps === last.steps + 1 ? last.stats : people;
    if (steps === last.steps) return;
    last = { steps, stats: people };
    if (steps === COUNTDOWN_STEPS) playCue('go');
    else if (steps < COUNTDOWN_STEPS && steps % DEFAULT_STEP_RATE === 1) playCue('countdown');
    people.forEach(({ progress, respawns, lastRespawn }, i) => {
      if (respawns > before[i].respawns && lastRespawn === 'strayed') notices.flash('Off the course, so put back');
      if (progress.finishTime === null || before[i].progress.finishTime !== null) return;
      playCue(standingsOf(drive)[0].rider === i ? 'medal' : 'finish');
    });
  };
}
