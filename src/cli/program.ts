import { Command, CommanderError } from 'commander';
import { engines, version } from '../../package.json';
import { InputError } from '../core/input-error.js';
import { addBeats } from './beats.js';
import { addColliders } from './colliders.js';
import { addCompare } from './compare.js';
import type { Context } from './context.js';
import { addDrive } from './drive.js';
import { addLab } from './lab.js';
import { addPath } from './path.js';
import { addRace } from './race.js';
import { addReplay } from './replay.js';
import { formatExamples, formatFailure } from './report.js';
import { addRoll } from './roll.js';
import { addServe } from './serve.js';
import { addTrackCommand } from './track.js';
import { addTrain } from './train.js';

/** Each adds one subcommand to the program. */
const SUBCOMMANDS = [
  addDrive,
  addRace,
  addTrackCommand,
  addLab,
  addCompare,
  addReplay,
  addRoll,
  addBeats,
  addTrain,
  addColliders,
  addPath,
];

const EXIT_FAULT = 1;
const EXIT_BAD_INPUT = 2;

/** Commander names the culprit. This adds what would have been right. */
function explain(command: Command, error: CommanderError): string {
  const cause = error.message.replace(/^error: /, '');
  const flags = command.createHelp().visibleOptions(command);
  const options = `the options are ${flags.map((flag) => flag.long).join(', ')}`;
  const wanted = command.registeredArguments.map((argument) => `${argument.name()} is ${argument.description}`);
  if (error.code === 'commander.unknownOption') return `${cause}; ${options}`;
  if (error.code === 'commander.missingArgument') return [cause, ...wanted].join('; ');
  if (error.code === 'commander.excessArguments') {
    // One too many is most often a value that has lost its flag.
    const extra = command.args[wanted.length];
    return [`too many arguments for '${command.name()}', from '${extra}' on`, ...wanted, options].join('; ');
  }
  return cause;
}

function findSubcommand(program: Command, name: string): Command {
  const command = program.commands.find((candidate) => candidate.name() === name);
  if (command) return command;
  const names = program.commands.map((candidate) => candidate.name()).join(', ');
  throw new InputError(`unknown command '${name}'; the commands are ${names}. With none, skyroll serves the sandbox`);
}

export function createProgram(context: Context): Command {
  const program = new Command('skyroll')
    .description('Serves the Skyroll physics sandbox. Its commands run the same simulations without a window.')
    .version(version)
    .configureOutput({ writeOut: context.out, writeErr: context.err, outputError: () => {} })
    .showSuggestionAfterError(false);

  addServe(program, context);
  for (const add of SUBCOMMANDS) add(program, context);
  program
    .command('help')
    .description('display help for a command')
    .argument('[command]', 'the name of a command')
    .addHelpText('after', formatExamples([['skyroll help drive', 'the flags of skyroll drive']]))
    .action((name?: string) => (name === undefined ? program : findSubcommand(program, name)).outputHelp());

  // A first word that is no command falls through to the server, and is refused here before its flags are.
  program
    .enablePositionalOptions()
    .passThroughOptions()
    .allowExcessArguments()
    .hook('preAction', (_, command) => {
      if (command === program && program.args.length > 0) findSubcommand(program, program.args[0]);
    })
    .hook('preSubcommand', (_, command) => {
      const stray = program.options.find((option) => program.getOptionValueSource(option.attributeName()) === 'cli');
      if (stray) throw new InputError(`${stray.long} is for serving the sandbox, not for '${command.name()}'`);
    });

  for (const command of [program, ...program.commands]) {
    command.exitOverride((error) => {
      throw error.exitCode === 0 ? error : new InputError(explain(command, error));
    });
  }
  return program;
}

/** An older Node starts the command, and fails deep in the work. This is the newest of its functions that we call. */
function checkNode(): void {
  if (typeof process.getBuiltinModule === 'function') return;
  throw new Error(`this is Node ${process.versions.node}, and Skyroll needs ${engines.node}`);
}

/** Runs `skyroll` with these arguments and returns its exit code. A failure is one line, never a stack trace. */
export async function runCommand(args: readonly string[], context: Context): Promise<number> {
  try {
    checkNode();
    await createProgram(context).parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    // Commander ends --help and --version by throwing.
    if (error instanceof CommanderError) return error.exitCode;
    context.err(formatFailure(error));
    return error instanceof InputError ? EXIT_BAD_INPUT : EXIT_FAULT;
  }
}
