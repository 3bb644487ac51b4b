/**
 * Runs `skyroll beats FILE` and prints its tempo, CPU seconds and peak megabytes as JSON: `song-cost.js FILE`.
 * It is a process of its own so that the peak is that of this one command.
 */
import { Command } from 'commander';
import { addBeats } from '../src/cli/beats.js';

let printed = '';
const program = new Command();
addBeats(program, { out: (text) => (printed += text), err: () => {}, pageFolder: '' });
await program.parseAsync(['beats', process.argv[2], '--json'], { from: 'user' });
const { bpm } = JSON.parse(printed) as { bpm: number };
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
process.stdout.write(
  JSON.stringify({ bpm, seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 }),
);
