import {
  type CreateRequest,
  type Finding,
  type Manifest,
  OWNER_ANNOTATION,
  OWNER_PATH,
  type SourceDocument,
  hasErrors,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { CliError, EXIT } from '../CliError';
import {
  type ServedDocument,
  findManifests,
  nothingFound,
} from './findManifests';
import { readDocuments } from './readDocuments';

export type Choices = { owner?: string; preset?: string; target?: string };

// kubectl's copy of the whole object, which a manifest taken from a cluster has.
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

// A preset may supply what these miss.
const INCOMPLETE = ['rule', 'missing-field'];

const NO_OWNER: Finding = {
  severity: 'error',
  code: 'missing-field',
  path: OWNER_PATH,
  message: 'An owner is required.',
  hint: 'Add this annotation, such as group:default/payments, or pass --owner.',
};

function readOneManifest(file: string): ServedDocument {
  const { manifests, findings } = findManifests(readDocuments(file));
  if (hasErrors(findings)) {
    throw CliError.refusing(findings);
  }
  if (manifests.length === 0) {
    throw CliError.refusing([nothingFound([file])]);
  }
  if (manifests.length > 1) {
    throw new CliError(
      EXIT.failed,
      `${file} holds ${manifests.length} manifests. Request one at a time.`,
    );
  }
  return manifests[0];
}

/** Turns a manifest into the template's values, unless it is plainly wrong. */
export function readRequest(
  file: string,
  { owner: chosenOwner, preset, target }: Choices,
): { values: CreateRequest; locate: SourceDocument['locate'] } {
  const { value, profile, locate } = readOneManifest(file);
  const findings = validateManifest(value, profile, {
    previous: 'unknown',
  }).filter(
    ({ code, path }) =>
      !(preset && INCOMPLETE.includes(code) && !path.startsWith('metadata.')),
  );
  if (hasErrors(findings)) {
    throw CliError.refusing(findings.map(locate));
  }

  const { metadata, spec } = value as Manifest;
  const {
    [OWNER_ANNOTATION]: annotatedOwner,
    [LAST_APPLIED]: _lastApplied,
    ...annotations
  } = metadata.annotations ?? {};
  const owner = chosenOwner ?? annotatedOwner;
  if (!owner) {
    throw CliError.refusing([locate(NO_OWNER)]);
  }
  const values = {
    name: metadata.name,
    namespace: metadata.namespace,
    owner,
    spec: spec ?? {},
    labels: metadata.labels ?? undefined,
    annotations,
    profile: profile.id,
    preset,
    target,
  };
  return { values, locate };
}
