import {
  type Finding,
  REGISTRATION_CATALOGUE_RULES,
  findDrift,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { EXIT, type ExitCode } from '../CliError';
import { readCatalogue } from '../files/readCatalogue';
import { readDocuments } from '../files/readDocuments';
import { describeFinding } from '../output/describeFinding';
import { counted } from '../output/printFindings';
import type { Terminal } from '../output/Terminal';
import type { AddCommand } from './addComponentsCommands';
import { readPlatformSets } from './readPlatformSets';

function check(file: string, paths: string[], terminal: Terminal): ExitCode {
  // It may be any profile's, so the keys that a registration writes itself are allowed.
  const catalogue = readCatalogue(file, {
    needs: REGISTRATION_CATALOGUE_RULES.needs,
  });
  const [document] = file === '-' ? [] : readDocuments(file);
  const { sets, skipped, locate } = readPlatformSets(paths);
  const findings = findDrift(catalogue, sets).map((each): Finding => {
    if (each.path) {
      return document?.value.groups ? document.locate(each) : each;
    }
    return each.set ? locate(each.set, each) : each;
  });
  const { length } = findings.filter(({ severity }) => severity !== 'info');
  terminal.annotate(findings);
  skipped.forEach(each => terminal.report(describeFinding(each)));
  terminal.printResult(
    { findings, skipped },
    [
      ...findings.map(each => describeFinding({ ...each, path: '' })),
      `Checked ${counted(catalogue.components.length, 'component')} against ${counted(sets.length, 'set')}: ${counted(length, 'disagreement')}.`,
      ...(skipped.length > 0
        ? [
            `Not checked: ${counted(skipped.length, 'file')}, named in the warnings above.`,
          ]
        : []),
    ].join('\n'),
  );
  return length > 0 ? EXIT.failed : EXIT.done;
}

export const addCheckCommand: AddCommand = (parent, terminal, finish) => {
  parent
    .command('check')
    .description('say where a catalogue and ApplicationSets disagree')
    .argument('<file>', 'the catalogue')
    .argument('<path...>', 'files or folders; - reads standard input')
    .option('--json', 'print { findings, skipped } as JSON')
    .action((file, paths) => finish(check(file, paths, terminal)));
};
