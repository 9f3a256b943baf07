import {
  CatalogueError,
  type CatalogueDraft,
  type PlatformSet,
  REGISTRATION_CATALOGUE_RULES,
  draftCatalogue,
  writeDraft,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { EXIT, type ExitCode, failure } from '../CliError';
import { describeFinding } from '../output/describeFinding';
import { counted } from '../output/printFindings';
import type { Terminal } from '../output/Terminal';
import type { AddCommand } from './addComponentsCommands';
import { readPlatformSets } from './readPlatformSets';

function draft(sets: PlatformSet[]): CatalogueDraft {
  try {
    return draftCatalogue(sets, REGISTRATION_CATALOGUE_RULES);
  } catch (error) {
    throw error instanceof CatalogueError
      ? failure(`These sets do not fit in one catalogue. ${error.message}`)
      : error;
  }
}

function init(paths: string[], terminal: Terminal): ExitCode {
  const { sets, skipped } = readPlatformSets(paths);
  const { catalogue, notes } = draft(sets);
  const unread = skipped.map(describeFinding);
  unread.forEach(line => terminal.report(line));
  for (const { subject, message } of notes) {
    terminal.report(`note: ${subject ? `${subject}: ` : ''}${message}`);
  }
  const { components, settings } = catalogue;
  if (components.length === 0) {
    throw failure(
      'None of these sets has a label that switches it, so there is nothing to draft.',
    );
  }
  const all = [...unread.map(message => ({ at: [], message })), ...notes];
  terminal.print(writeDraft({ catalogue, notes: all }).trimEnd());
  terminal.report(
    `Read ${counted(sets.length, 'set')}, and drafted ${counted(components.length, 'component')} and ${counted(settings.length, 'setting')}.`,
  );
  return EXIT.done;
}

export const addInitCommand: AddCommand = (parent, terminal, finish) => {
  parent
    .command('init')
    .description('print a catalogue drafted from ApplicationSets')
    .argument('<path...>', 'files or folders; - reads standard input')
    .action(paths => finish(init(paths, terminal)));
};
