import type { Command } from 'commander';
import { createProgram } from '../../../packages/cli/src/createProgram';
import { Terminal } from '../../../packages/cli/src/output/Terminal';

/** The real `clusterreg`, silenced. */
export function commandLine(): Command {
  const silent = { write: () => true };
  const terminal = new Terminal({ env: {}, stdout: silent, stderr: silent });
  return createProgram(terminal, {}, () => {});
}

/** The commands that do something, by what one types: `validate`, `profile init`. */
export function commandsOf(parent: Command, prefix = ''): [string, Command][] {
  return parent.commands.flatMap(command =>
    command.commands.length > 0
      ? commandsOf(command, `${prefix}${command.name()} `)
      : [[prefix + command.name(), command]],
  );
}

/** Throws what `clusterreg` would say of wrong usage, and runs nothing. */
export function parseArguments(args: string[]): void {
  if (args.includes('--help') || args.includes('--version')) {
    return;
  }
  const program = commandLine();
  commandsOf(program).forEach(([, command]) => command.action(() => {}));
  program.parse(args, { from: 'user' });
}
