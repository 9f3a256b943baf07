import {
  type CreateRequest,
  type Manifest,
  OWNER_ANNOTATION,
  OWNER_PATH,
  hasErrors,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { CliError, EXIT, type ExitCode } from '../CliError';
import {
  type ServedDocument,
  findManifests,
  nothingFound,
} from '../files/findManifests';
import { readDocuments } from '../files/parseSources';
import { Portal } from '../portal/Portal';
import { runTemplate } from '../portal/runTemplate';
import { describeSummary, waitUntilSettled } from '../portal/waitUntilSettled';
import type { Terminal } from '../Terminal';

export type RequestOptions = {
  owner?: string;
  preset?: string;
  target?: string;
  wait?: boolean;
  timeout: number;
  json?: boolean;
};

type ActionOutput = {
  result: 'created' | 'updated' | 'unchanged';
  pullRequestUrl?: string;
  resourceRef: string;
};

const RESULTS: Record<ActionOutput['result'], string> = {
  created: 'Opened',
  updated: 'Updated',
  unchanged: 'Already proposed in',
};

function readOneManifest(file: string): ServedDocument {
  const { manifests, findings } = findManifests(readDocuments(file));
  if (hasErrors(findings) || manifests.length === 0) {
    throw CliError.refusing(
      hasErrors(findings) ? findings : [nothingFound([file])],
    );
  }
  if (manifests.length > 1) {
    throw new CliError(
      EXIT.failed,
      `${file} holds ${manifests.length} manifests. Request one at a time.`,
    );
  }
  return manifests[0];
}

function toValues(
  { value, profile, locate }: ServedDocument,
  options: RequestOptions,
): CreateRequest {
  // The portal has the last word, but only here can a finding get its line. A preset may supply what a rule misses.
  const findings = validateManifest(value, profile, {
    previous: 'unknown',
  }).filter(
    ({ code }) => !options.preset || !['rule', 'missing-field'].includes(code),
  );
  if (hasErrors(findings)) {
    throw CliError.refusing(findings.map(locate));
  }
  const { metadata, spec } = value as Manifest;
  const { [OWNER_ANNOTATION]: annotated, ...annotations } =
    metadata.annotations ?? {};
  const owner = options.owner ?? annotated;
  if (!owner) {
    const message = 'An owner is required.';
    const hint =
      'Add this annotation, such as group:default/payments, or pass --owner.';
    throw CliError.refusing([
      locate({
        severity: 'error',
        code: 'missing-field',
        path: OWNER_PATH,
        message,
        hint,
      }),
    ]);
  }
  return {
    name: metadata.name,
    namespace: metadata.namespace,
    owner,
    spec: spec ?? {},
    labels: metadata.labels ?? undefined,
    annotations,
    profile: profile.id,
    preset: options.preset,
    target: options.target,
  };
}

export async function request(
  file: string,
  options: RequestOptions,
  terminal: Terminal,
): Promise<ExitCode> {
  const portal = Portal.fromEnvironment(terminal, options.timeout);
  const values = toValues(readOneManifest(file), options);
  const { links: _links, ...rest } = await runTemplate(
    portal,
    'register-cluster',
    values,
  );
  const output = rest as ActionOutput;

  const say = options.json ? terminal.report : terminal.print;
  say(
    output.pullRequestUrl
      ? `${RESULTS[output.result]} ${output.pullRequestUrl}`
      : `${values.name} is already in Git with these values.`,
  );

  const status = options.wait
    ? await waitUntilSettled(portal, output.resourceRef, terminal)
    : undefined;
  if (status?.phase === 'Blocked') {
    terminal.report(describeSummary(status));
  } else if (status) {
    say(`${status.label}.`);
    status.facts
      .filter(({ value }) => value !== undefined)
      .forEach(({ label, value }) => say(`${label}: ${value}`));
  }
  if (options.json) {
    terminal.print(JSON.stringify({ ...output, status }, null, 2));
  }
  return status?.phase === 'Blocked' ? EXIT.failed : EXIT.done;
}
