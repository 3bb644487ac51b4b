import { describe, expect, it } from 'vitest';
import { Recorder } from '../recording/recorder.js';
import { readRecording, writeRecording } from '../recording/recording-file.js';
import { replayRecording } from '../recording/replay.js';
import type { Command } from '../run/commands.js';
import { DriveRun } from '../run/drive-run.js';
import { autopilot } from '../autopilot/autopilot.js';
import * as vec3 from '../../core/math/vec3.js';
import { builtInTrack } from '../../track/built-in.js';
import { Attempt } from './attempt.js';
import { loadLap, storeLap } from './best-laps.js';
import { ghostAt } from './lap.js';
import { recordLap } from './lap-recording.js';
import { fastestPilotLap, medalFor, medalTimes } from './medals.js';
import { findLap } from './recorded-lap.js';

const track = builtInTrack('room');
const run = await DriveRun.create({ track });
const FLAT_OUT = { throttle: 1, boost: 1 };

function begin(setup = {}) {
  run.restart(track, setup);
  return new Attempt(run);
}

function finish(attempt: Attempt, each = () => {}) {
  while (!attempt.finished && run.steps < 3000) {
    run.step(FLAT_OUT);
    each();
  }
  attempt.dispose();
  return attempt;
}

const path = [run.leader.body.position];
const lap = finish(begin(), () => {
  if (run.steps === 200) run.apply({ type: 'respawn' });
  path.push([...run.leader.body.position]);
}).lap!;
const driveTime = run.leader.lapTimes[0];

describe('an attempt', () => {
  it('counts with a respawn, and agrees with the drive on the time', () => {
    expect(lap.respawns).toEqual([200]);
    expect(lap.time).toBeCloseTo(driveTime, 6);
  });

  it('is stored in under 400 characters a second, with a ghost within 15 cm of where it went', () => {
    const stored = storeLap({ track: '', solver: 'custom', vehicle: 'board' }, lap);
    expect(JSON.stringify(stored).length).toBeLessThan(400 * lap.time);
    const loaded = loadLap(stored)!;
    for (let step = 204; step <= lap.steps; step++) {
      expect(vec3.distance(ghostAt(loaded, step)!.position, path[step])).toBeLessThan(0.15);
    }
    expect(ghostAt(loaded, lap.steps + 1)).toBeNull();
  });

  it.each<[Command, string]>([
    [{ type: 'tuning', changes: { topSpeed: 61 } }, 'tuning'],
    [{ type: 'gravity', gravity: [0, -9, 0] }, 'gravity'],
    [{ type: 'material', target: 'track', friction: 0.2 }, 'materials'],
    [{ type: 'add', shape: 'box', position: [0, 5, 0] }, 'sandbox'],
    [{ type: 'lift', height: 1 }, 'sandbox'],
    [{ type: 'vehicle', vehicle: 'ball' }, 'vehicle'],
  ])('is helped by %j', (command, aid) => {
    const attempt = begin();
    run.step(FLAT_OUT);
    run.apply(command);
    attempt.dispose();
    expect(attempt.aids).toEqual([aid]);
    run.setTrack(track);
    const next = new Attempt(run);
    next.dispose();
    expect(next.aids).toEqual(['tuning', 'gravity', 'materials'].includes(aid) ? [aid] : []);
  });

  it('has a time after a rewind, but no lap to keep', () => {
    const attempt = begin();
    while (attempt.progress.splits.length === 0) run.step(FLAT_OUT);
    run.seek(50);
    run.step(FLAT_OUT);
    expect(attempt.progress.splits).toEqual([]);
    expect(finish(attempt)).toMatchObject({ finished: true, aids: ['rewind'], lap: null, progress: { missed: null } });
  });
});

describe('a lap as a recording', () => {
  function exported(driven: typeof lap) {
    run.restart(track);
    return readRecording(writeRecording(recordLap(run, driven)), 'lap.json');
  }

  it('replays bit for bit, and is raced at its own time', async () => {
    const recording = exported(lap);
    expect((await replayRecording(recording)).firstDifference).toBeNull();
    const found = findLap(recording, track)!;
    expect(found).toMatchObject({ flying: false, helped: false, steps: lap.steps });
    expect(found.time).toBeCloseTo(lap.time, 3);
  });

  it('still races as it was driven when its inputs no longer lead there', () => {
    expect(findLap(exported({ ...lap, respawns: [] }), track)!.time).toBeCloseTo(lap.time, 3);
  });

  it('is found in a free drive after a reset and a wait, ahead of a faster flying lap', () => {
    run.restart(track);
    const recorder = new Recorder(run);
    for (let i = 0; i < 300; i++) run.step(FLAT_OUT);
    expect(findLap(recorder.take(), track)).toBeNull();
    run.apply({ type: 'reset' });
    for (let i = 0; i < 360; i++) run.step({});
    while (run.leader.laps < 2) run.step(FLAT_OUT);
    const [standing, flying] = run.leader.lapTimes;
    expect(flying).toBeLessThan(standing - 3);
    expect(findLap(recorder.take(), track)!.time).toBeCloseTo(standing - 3, 3);
  });
});

describe('medals', () => {
  it('go to a time at or under theirs', () => {
    const times = medalTimes(10);
    const awarded = [10, times.gold, times.gold + 0.001, times.bronze, 99].map((time) => medalFor(time, times));
    expect(awarded).toEqual(['gold', 'gold', 'silver', 'bronze', null]);
  });

  it('leave gold to a driver with keys who boosts, and not to one who does not', async () => {
    const loop = await DriveRun.create({ track: builtInTrack('loop') });
    const times = medalTimes(fastestPilotLap(loop)!.time);
    const byKeys = (boost: boolean) => {
      loop.restart(loop.leader.track);
      const attempt = new Attempt(loop);
      let [steer, owed] = [0, 0];
      while (!attempt.finished && loop.steps < 4000) {
        // Twelve times a second it presses left, right or nothing.
        if (loop.steps % 10 === 0) {
          owed = owed / 2 + autopilot(loop.leader, 84).steer;
          steer = Math.abs(owed) > 0.4 ? Math.sign(owed) : 0;
          owed -= steer;
        }
        loop.step({ throttle: 1, boost, steer });
      }
      return medalFor(attempt.lap!.time, times);
    };
    expect([byKeys(true), byKeys(false)]).toEqual(['gold', 'bronze']);
  });

  it('are not set where the autopilot cannot get round', async () => {
    const loop = builtInTrack('loop');
    const wall = { motion: 'static', shape: { type: 'box', halfExtents: [200, 200, 1] } } as const;
    const { position, rotation } = loop.start;
    const props = [{ ...wall, rotation, position: vec3.addScaled(position, loop.route.at(0).forward, 6) }];
    expect(fastestPilotLap(await DriveRun.create({ track: { ...loop, props } }))).toBeNull();
  });
});
