import {
  WAIT_GOALS,
  type WaitGoal,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { type Command, Option } from 'commander';
import { usageError } from '../CliError';

export type WaitOptions = { for?: WaitGoal };

/**
 * Adds `--for` to a command that waits.
 *
 * @param needs - the flags of which one makes it wait, unless it always does
 */
export function withWaitGoal(
  command: Command,
  needs: string[],
  help: string = 'whether to wait for the components too; by default healthy where Argo CD is read',
): Command {
  const isGiven = (flag: string): boolean =>
    command.getOptionValue(new Option(flag).attributeName()) !== undefined;
  return command
    .addOption(new Option('--for <goal>', help).choices(WAIT_GOALS))
    .hook('preAction', () => {
      if (isGiven('--for') && needs.length && !needs.some(isGiven)) {
        throw usageError(`--for needs ${needs.join(' or ')}.`);
      }
    });
}
