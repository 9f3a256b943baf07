import {
  type Catalogue,
  type ImportItem,
  type ImportRequest,
  type Manifest,
  acceptDifferences,
  acceptanceOf,
  catalogueOf,
  fileDrift,
  findingsOfImport,
  formatFinding,
  formatResourceRef,
  hasErrors,
  isJsonObject,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  CliError,
  EXIT,
  type ExitCode,
  failure,
  outageError,
} from '../CliError';
import { describeStatus } from '../fleet/describeStatus';
import { waitUntilReady } from '../fleet/waitUntilReady';
import type { Terminal } from '../output/Terminal';
import type { Portal } from '../portal/Portal';
import { profileInTarget } from '../portal/profileInTarget';
import type { ActionOutput } from '../portal/runAction';
import { runTemplate } from '../portal/runTemplate';
import type { ImportOptions } from './ImportOptions';
import { type RawDocument, readRawClusters } from './readRawClusters';
import { readSecrets } from './readSecrets';
import { reportFindings } from './reportFindings';

type Opened = { url: string; entityRefs: string[] }[];

function describeStep({ name, handOver }: ImportItem): string {
  const { step, text, pullRequestUrl, snippet } = handOver ?? {};
  return [`${name} (${step}): ${text}`, pullRequestUrl, snippet]
    .filter(Boolean)
    .join('\n');
}

function isTurnOf(items: ImportItem[], ...turns: string[]): boolean {
  return items.some(({ handOver }) => turns.includes(handOver?.turn ?? ''));
}

/** The portal converts the live resource, which need not be what the user is looking at. */
function withDrift(
  item: ImportItem,
  file: string,
  documents: RawDocument[],
  catalogue: Catalogue,
): ImportItem {
  const { spec } = documents.find(({ name }) => name === item.name)
    ?.value as Partial<Manifest>;
  const drift =
    item.rawSpec && isJsonObject(spec)
      ? fileDrift(file, spec, item.rawSpec, catalogue)
      : [];
  const isNew = ({ path }: { path: string }): boolean =>
    !item.findings.some(each => each.code === 'not-kept' && each.path === path);
  return { ...item, findings: [...item.findings, ...drift.filter(isNew)] };
}

async function takeStep(
  portal: Portal,
  request: ImportRequest,
  items: ImportItem[],
  terminal: Terminal,
): Promise<Opened> {
  const output = await runTemplate(portal, 'import-clusters', request);
  const { pullRequests = [], warnings = [] } = output as ActionOutput;
  const planned = new Set(findingsOfImport(items).map(formatFinding));
  warnings
    .filter(warning => !planned.has(warning))
    .forEach(warning => terminal.report(`warning: ${warning}`));
  return pullRequests;
}

async function waitForAdopted(
  items: ImportItem[],
  options: ImportOptions,
  portal: Portal,
  terminal: Terminal,
): Promise<void> {
  for (const { name, ref, handOver } of items) {
    if (ref && (handOver?.step === 'release' || handOver?.step === 'done')) {
      terminal.report(`Waiting for ${name} to be ready.`);
      const wait = { name: formatResourceRef(ref), goal: options.for };
      terminal.say(
        describeStatus(await waitUntilReady(wait, portal, terminal)),
      );
    }
  }
}

/** Takes the next step of each cluster's hand-over. With `--wait`, every step that needs nobody's hands. */
export async function proposeImport(
  source: { file: string } | { names: string[] },
  options: ImportOptions,
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const documents =
    'file' in source ? readRawClusters(source.file, options.only) : [];
  const { owner = '', namespace, target } = options;
  const request: ImportRequest = {
    names: 'names' in source ? source.names : documents.map(({ name }) => name),
    owner,
    namespace,
    target,
  };
  const wanted = request.names.map(name => `cluster-${name}`);
  request.secrets = readSecrets(options.secret).filter(({ name }) =>
    wanted.includes(name),
  );
  const plan = async (): Promise<ImportItem[]> =>
    (
      await portal.backend.planImport(request, answer =>
        Array.isArray(answer.items),
      )
    ).items;

  let items = await plan();
  if ('file' in source && items.some(({ rawSpec }) => rawSpec)) {
    const profile = await profileInTarget(
      portal,
      registrationProfile.id,
      target,
    );
    items = items.map(item =>
      withDrift(item, source.file, documents, catalogueOf(profile)),
    );
  }
  // Only what is shown now: a difference that turns up later stops the run.
  const accept = options.accept
    ? items.flatMap(({ name, findings }) =>
        findings.flatMap(each => acceptanceOf(name, each) ?? []),
      )
    : [];
  request.accept = accept;
  items = items.map(item => ({
    ...item,
    findings: acceptDifferences(item.name, item.findings, accept),
  }));
  reportFindings(items, terminal);
  const errors = items
    .flatMap(({ findings }) => findings)
    .filter(({ severity }) => severity === 'error');
  if (hasErrors(errors)) {
    const outage = errors.every(({ code }) => code === 'unreachable');
    throw (outage ? outageError : failure)(
      'Nothing was proposed. --only leaves clusters out.',
      { items },
    );
  }

  const byName =
    'file' in source
      ? ` Once the file is deleted, give ${request.names.length > 1 ? 'the names' : 'the name'} in its place: ${request.names.join(' ')}`
      : '';
  const pullRequests: Opened = [];
  let shown: string[] = [];
  let known: ImportItem[] | undefined = items;
  await portal.poll(
    async () => {
      items = known ?? (await plan());
      known = undefined;
      if (
        isTurnOf(items, 'portal') ||
        items.some(({ handOver }) => !handOver)
      ) {
        pullRequests.push(
          ...(await takeStep(portal, request, items, terminal)),
        );
        items = await plan();
      }
      const steps = items.map(describeStep);
      steps
        .filter(step => !shown.includes(step))
        .forEach(step => terminal.say(step));
      shown = steps;
      return options.wait && isTurnOf(items, 'portal', 'reviewer', 'sync')
        ? undefined
        : true;
    },
    () =>
      `The hand-over has not finished. Run the same command to resume it.${byName}`,
  );

  const output = {
    result: pullRequests.length ? 'created' : 'unchanged',
    pullRequests,
    pullRequestUrl:
      pullRequests[0]?.url ??
      items.find(({ handOver }) => handOver?.pullRequestUrl)?.handOver
        ?.pullRequestUrl,
    items,
  };
  if (options.wait) {
    await waitForAdopted(items, options, portal, terminal).catch(
      (error: unknown) => {
        throw error instanceof CliError ? error.after(output) : error;
      },
    );
  }
  if (terminal.json) {
    terminal.printJson(output);
  } else if (items.some(({ handOver }) => handOver?.step !== 'done')) {
    terminal.report(
      `Afterwards, run the same command for the next step.${byName}`,
    );
  }
  const stuck = items.some(
    ({ handOver }) => handOver?.turn === 'you' && handOver.step !== 'release',
  );
  return stuck ? EXIT.failed : EXIT.done;
}
