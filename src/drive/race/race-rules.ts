/** A race in a session: how it lines up, and who gives each board its input. */
import type { World } from '../../physics/world.js';
import type { Track } from '../../track/track.js';
import { checkInput } from '../../vehicles/board-input.js';
import type { Controls } from '../../vehicles/board-input.js';
import type { Tuning } from '../../vehicles/board/tuning.js';
import { racingLine } from '../autopilot/racing-line.js';
import { racingInput } from '../autopilot/racing-pilot.js';
import { racingStyle } from '../autopilot/racing-style.js';
import type { RacingStyle } from '../autopilot/racing-style.js';
import { placeOnRoad } from '../autopilot/road-place.js';
import type { RoadPlace } from '../autopilot/road-place.js';
import type { DriveReadings } from '../drive-readings.js';
import { NEW_STATS } from '../drive-state.js';
import type { RiderStats } from '../drive-state.js';
import { movedTo } from '../laps/lap-counter.js';
import { addVehicle, restingFrame } from '../vehicle.js';
import type { Vehicle } from '../vehicle.js';
import { gridPlace } from './grid.js';
import { boardCount, COUNTDOWN_STEPS, gridSlot, raceTime } from './race-setup.js';
import type { RaceSetup } from './race-setup.js';
import { rank } from './standings.js';
import type { Standing } from './standings.js';

const IDLE = checkInput({});
const HELD = checkInput({ brake: 1 });
/** For a person's board: past the finish, and when the person asks for the autopilot. */
const [COOLING_DOWN, ASSISTING] = [racingStyle('easy'), racingStyle('hard')];

/** Puts the boards on the grid, in the order of the riders. */
export function lineUp(
  world: World,
  { route }: Track,
  tuning: Tuning,
  race: RaceSetup,
): { vehicles: Vehicle[]; stats: RiderStats[] } {
  const places = Array.from({ length: boardCount(race) }, (_, i) => gridPlace(route, gridSlot(race, i)));
  return {
    vehicles: places.map((place) => addVehicle(world, 'board', restingFrame('board', tuning, place), tuning)),
    stats: places.map(({ distance }) => ({
      ...NEW_STATS,
      lap: movedTo(NEW_STATS.lap, distance),
      progress: { ...NEW_STATS.progress, covered: distance },
    })),
  };
}

function trafficOf({ riders, track }: DriveReadings): RoadPlace[] {
  return riders.map(({ board, lapDistance }) => placeOnRoad(track.route, board!, lapDistance));
}

function pilot(drive: DriveReadings, traffic: readonly RoadPlace[], rider: number, style: RacingStyle): Controls {
  return racingInput(drive.riders[rider].board!, racingLine(drive.track), traffic[rider], traffic, style);
}

/** What every board is told in the coming step, given what the people ask for. */
export function raceControls(drive: DriveReadings, race: RaceSetup, people: readonly Controls[]): Controls[] {
  if (drive.steps < COUNTDOWN_STEPS) return drive.riders.map(() => HELD);
  const traffic = trafficOf(drive);
  return drive.riders.map(({ stats }, i) => {
    const rival = i - race.people;
    if (rival >= 0) return pilot(drive, traffic, i, racingStyle(race.rivals[rival], rival));
    return stats.progress.finishTime === null ? (people[i] ?? IDLE) : pilot(drive, traffic, i, COOLING_DOWN);
  });
}

/** The input with which the strongest rival would drive a person's board. */
export function raceAutopilot(drive: DriveReadings, rider: number): Controls {
  return pilot(drive, trafficOf(drive), rider, ASSISTING);
}

export function standingsOf({ riders, steps }: DriveReadings): Standing[] {
  return rank(
    riders.map(({ stats }) => stats.progress),
    raceTime(steps),
  );
}
