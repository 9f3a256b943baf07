import type { Command } from 'commander';
import type { ExitCode } from '../CliError';
import type { Terminal } from '../output/Terminal';
import { addBuildCommand } from './addBuildCommand';
import { addCheckCommand } from './addCheckCommand';
import { addDiffCommand } from './addDiffCommand';
import { addInitCommand } from './addInitCommand';

/** Adds one subcommand of `components`, which hands its exit code to `finish`. */
export type AddCommand = (
  parent: Command,
  terminal: Terminal,
  finish: (exitCode: ExitCode) => void,
) => void;

const COMMANDS: AddCommand[] = [
  addInitCommand,
  addCheckCommand,
  addBuildCommand,
  addDiffCommand,
];

export const addComponentsCommands: AddCommand = (program, ...context) => {
  const components = program
    .command('components')
    .description('work with the platform’s catalogue of components');
  COMMANDS.forEach(add => add(components, ...context));
};
