import { writeYaml } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { startSandbox } from '@cluster-registration/sandbox';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { OnStop, Ratio } from '../Benchmark';
import { variedRegistration } from '../support/variedRegistration';
import { timeSideBySide } from '../timeSideBySide';

const FILES = 1000;
const ROUNDS = 3;
const ROOT = join(__dirname, '../..');
const CLI = join(ROOT, 'packages/cli/dist/clusterreg.cjs');

const PARSE_ONLY = `
  const fs = require('node:fs');
  const { parse } = require('yaml');
  const folder = process.argv[1];
  const parsed = fs.readdirSync(folder).map(file => parse(fs.readFileSync(folder + '/' + file, 'utf8')));
  console.log(parsed.length);
`;

async function run(command: string, ...args: string[]): Promise<string> {
  const options = { cwd: ROOT, maxBuffer: Infinity };
  return (await promisify(execFile)(command, args, options)).stdout;
}

/** A program that gave up early would look fast. */
function expectAll(program: string, count: unknown): void {
  if (Number(count) !== FILES) {
    throw new Error(`${program} got through ${count} of ${FILES} files.`);
  }
}

function timeAll(
  folder: string,
  kubeconfig: string,
): Promise<Record<'validate' | 'parse' | 'kubectl', number>> {
  const node = process.execPath;
  const tasks = {
    async validate() {
      const output = await run(node, CLI, 'validate', folder);
      expectAll('validate', output.match(/^Checked (\d+)/m)?.[1]);
    },
    async parse() {
      expectAll('yaml', await run(node, '--eval', PARSE_ONLY, folder));
    },
    async kubectl() {
      const output = await run(
        'kubectl',
        `--kubeconfig=${kubeconfig}`,
        `--cache-dir=${join(folder, '../cache')}`,
        ...['apply', '--dry-run=server', '--filename', folder],
      );
      expectAll('kubectl', output.match(/ created /g)?.length);
    },
  };
  return timeSideBySide(tasks, ROUNDS);
}

/** `clusterreg validate` on a fleet, each program in a fresh process. */
export default async function* validate(onStop: OnStop): AsyncIterable<Ratio> {
  // This builds the bundle if it is stale.
  await run('npm', 'run', '-s', 'cli', '--', '--help');
  const sandbox = await startSandbox({ portal: false, seed: false });
  onStop(sandbox.stop);
  const scratch = mkdtempSync(join(tmpdir(), 'bench-validate-'));
  onStop(() => rmSync(scratch, { recursive: true }));
  const folder = mkdtempSync(join(scratch, 'clusters-'));
  for (let index = 0; index < FILES; index++) {
    writeFileSync(
      join(folder, `cluster-${index}.yaml`),
      writeYaml(variedRegistration(index, 'team-payments')),
    );
  }
  const times = await timeAll(folder, sandbox.state.kubeconfig);
  const ours = { label: 'clusterreg validate', value: times.validate };
  yield* [
    {
      title: `Validating ${FILES} files, against only parsing them`,
      unit: 'ms',
      numerator: ours,
      denominator: { label: 'parsing with yaml', value: times.parse },
      target: { atMost: 3 },
    },
    {
      title: `A server-side dry run of ${FILES} files, against validating them`,
      unit: 'ms',
      numerator: {
        label: 'kubectl apply --dry-run=server',
        value: times.kubectl,
      },
      denominator: ours,
      target: { atLeast: 4 },
    },
  ];
}
