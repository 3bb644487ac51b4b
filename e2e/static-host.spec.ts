/** The built page in a folder of a plain static host, which gives nothing outside that folder and never redirects. */
import { expect } from '@playwright/test';
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Sandbox, test as base } from './sandbox.js';

const FOLDER = '/games/sky%20roll.v1';
/** What `skyroll.state()` promises to scripts: in every scene, and in each. */
const SHARED_STATE = 'scene paused slowMotion settings quality';
const SCENE_STATE = {
  drive: `track solver vehicle autopilot havok position forward up velocity angularVelocity speed rideHeight airborne
    time laps lapTime hullContacts respawns sound camera upTracking cameraPosition cameraUp cameraFov sandbox timeline
    trial editor`,
  roll: `solver pilot status time position velocity grounded progress checkpoint retries gems score best
    worstBeatErrorMs level music`,
  lab: 'experiment rate values busy result time duration loop now tab sweep scoreboard havok',
  colliders: 'model scale fit solver colliders warnings busy',
  crowd: 'scenario map time tool shape overlays selection structures units',
};

/** What the address promises, besides the parameters of each experiment. */
const PARAMETERS =
  `beats bpm difficulty edit experiment fit leader pilot quality race sample scale scenario scene seed solver
  song speed tab track trial vehicle view`.split(/\s+/);

const test = base.extend<{ host: { address: string; strays: string[]; served: string[] } }>({
  host: async ({ baseURL }, use) => {
    const [strays, served]: string[][] = [[], []];
    const server = createServer(({ url = '' }, response) => {
      const path = url.split('?')[0];
      const inside = path === FOLDER || path.startsWith(`${FOLDER}/`);
      if (!inside) return void (strays.push(path), response.writeHead(404).end());
      get(new URL(path.slice(FOLDER.length) || '/', baseURL), (file) => {
        (file.statusCode === 200 ? served : strays).push(path);
        file.pipe(response.writeHead(file.statusCode, file.headers));
      });
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use({ address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`, strays, served });
    server.close().closeAllConnections();
  },
});

test('every scene and worker runs from a sub-path, with or without its slash, and asks no other host', async ({
  page,
  host,
}) => {
  const sandbox = new Sandbox(page);
  await sandbox.skipDrawing();
  await sandbox.stopTime();
  const asked = new Set<string>();
  await page.addInitScript(() => {
    const names: string[] = ((window as any).askedOfAddress = []);
    URLSearchParams.prototype.get = function (name) {
      names.push(name);
      return this.getAll(name)[0] ?? null;
    };
  });
  const state = () => sandbox.state();
  async function ready() {
    await sandbox.ready();
    await expect(page.getByRole('alert').filter({ hasText: /\S/ })).toHaveCount(0);
    for (const name of await page.evaluate(() => (window as any).askedOfAddress)) asked.add(name);
    const held = await state();
    const promised = `${SHARED_STATE} ${SCENE_STATE[held.scene]}`.split(/\s+/);
    expect(promised.filter((key) => !(key in held))).toEqual([]);
  }
  async function open(query: string) {
    await page.goto(`${host.address}/${query}`);
    await ready();
  }

  await page.goto(`${host.address}?scene=crowd#top`, { waitUntil: 'commit' });
  await page.waitForURL(`${host.address}/?scene=crowd*`);
  await ready();
  expect(await state()).toMatchObject({ scene: 'crowd' });
  expect((await sandbox.address()).hash).toBe('#top');
  // Those were sought a level up, before the page added its slash.
  for (const list of [host.strays, sandbox.errors, sandbox.requests]) list.length = 0;

  await open('?scene=roll&beats=16&solver=both&leader=havok');
  await expect.poll(state).toMatchObject({ leader: 'havok', music: { ready: true } });
  await open('?scene=lab&experiment=flight&rate=30');
  await expect.poll(state).toMatchObject({ result: { havok: expect.any(Number) } });
  await open('?scene=colliders&sample=table&fit=hull');
  await expect.poll(state).toMatchObject({ model: 'Picnic table', busy: false });
  await open('?scene=drive&track=room&solver=havok&trial=1');
  await expect.poll(state).toMatchObject({ solver: 'havok', trial: { medalStatus: 'ready' } });
  await open('index.html?track=room&edit=1');
  await page.keyboard.press('KeyL');
  await expect(page.getByRole('group', { name: 'Laps' }).getByText(/Lapped in/)).toHaveCount(2);

  expect(PARAMETERS.filter((name) => !asked.has(name))).toEqual([]);
  expect(await page.evaluate(() => Object.keys(window.skyroll))).toEqual(
    expect.arrayContaining(['ready', 'pause', 'resume', 'advance', 'state']),
  );

  const workers = new Set(host.served.flatMap((path) => /(\w+)-worker-/.exec(path)?.[1] ?? []));
  expect([...workers].toSorted()).toEqual(['lab', 'lap', 'music', 'trial', 'workshop']);
  const elsewhere = sandbox.requests.filter((url) => /^(http|ws)/.test(url) && !url.startsWith(host.address));
  expect([...host.strays, ...elsewhere, ...sandbox.errors]).toEqual([]);
});

test('a page copied without its files says so', async ({ page }) => {
  await page.route('**/assets/**', (route) => route.fulfill({ status: 404 }));
  await page.goto('/');
  await expect(page.getByRole('status')).toContainText('files did not load');
});
