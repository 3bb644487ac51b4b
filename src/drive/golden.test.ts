// A hash changes only when a drive's result does. After a change that is meant to, run Vitest with `--update`.
import { expect, test } from 'vitest';
import { builtInTrack } from '../track/built-in.js';
import { autopilot } from './autopilot/autopilot.js';
import { DriveSession } from './drive-session.js';

async function hashOfDrive(track, solver, vehicle) {
  const session = await DriveSession.create({ track: builtInTrack(track), solver, vehicle });
  for (let step = 0; step < 1200; step++) session.step(autopilot(session, 40));
  const hash = session.world.stateHash();
  session.dispose();
  return hash;
}

test('drives on our solver keep their bits', async () => {
  expect(await hashOfDrive('grand-tour', 'custom', 'board')).toMatchInlineSnapshot(`"c4a52923ee4b0a5f"`);
  expect(await hashOfDrive('park', 'custom', 'board')).toMatchInlineSnapshot(`"d2a051dba670944c"`);
  expect(await hashOfDrive('loop', 'custom', 'ball')).toMatchInlineSnapshot(`"450cbb95c0947854"`);
});

test('drives on Havok keep their bits', async () => {
  expect(await hashOfDrive('corkscrew', 'havok', 'board')).toMatchInlineSnapshot(`"f0bce7157de84505"`);
  expect(await hashOfDrive('park', 'havok', 'ball')).toMatchInlineSnapshot(`"a9bd928a9a245741"`);
});
