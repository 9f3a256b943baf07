import {
  type CreateRequest,
  type Finding,
  type Manifest,
  OWNER_ANNOTATION,
  OWNER_PATH,
  type Profile,
  type SourceDocument,
  hasErrors,
  validateManifest,
  withCode,
  writerOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import compact from 'lodash/compact';
import isEmpty from 'lodash/isEmpty';
import omitBy from 'lodash/omitBy';
import { failure, refusalError, refuseErrors } from '../CliError';
import type { Portal } from '../portal/Portal';
import { profileInTarget } from '../portal/profileInTarget';
import {
  type ServedDocument,
  findManifests,
  nothingFound,
} from './findManifests';
import {
  type Requested,
  readConfiguredManifest,
} from './readConfiguredManifest';
import { readDocuments } from './readDocuments';

export type Choices = {
  owner?: string;
  preset?: string;
  target?: string;
  label?: Record<string, string>;
  annotation?: Record<string, string>;
};

// A preset may supply what these miss.
const INCOMPLETE = ['rule', 'missing-field'];

const NO_OWNER: Finding = {
  severity: 'error',
  code: 'missing-field',
  path: OWNER_PATH,
  message: 'An owner is required.',
  hint: 'Add this annotation, such as group:default/payments, or pass --owner.',
};

const CATALOGUE_DECIDES = /^spec\.(platform|settings|labels|annotations)\b/;

async function readBuiltIn(
  document: ServedDocument,
  { preset, target }: Choices,
  portal: Portal,
): Promise<Requested> {
  const { value, profile, locate } = document;
  const check = (against: Profile): Finding[] =>
    validateManifest(value, against, {
      previous: 'unknown',
    }).filter(
      ({ code, path }) =>
        !(preset && INCOMPLETE.includes(code) && !path.startsWith('metadata.')),
    );
  let findings = check(profile);
  // What the default catalogue refuses, the target's may have.
  if (
    profile.components &&
    hasErrors(findings.filter(({ path }) => CATALOGUE_DECIDES.test(path)))
  ) {
    findings = check(
      withCode(await profileInTarget(portal, profile.id, target), profile),
    );
  }
  refuseErrors(findings.map(locate));
  const { spec } = value as Manifest;
  return {
    document,
    template: 'register-cluster',
    profile: profile.id,
    spec: spec ?? {},
  };
}

async function readOneManifest(
  file: string,
  choices: Choices,
  portal: Portal,
): Promise<Requested> {
  const documents = readDocuments(file);
  const { manifests, findings } = findManifests(documents);
  refuseErrors(findings);
  const requests = manifests.length
    ? await Promise.all(
        manifests.map(manifest => readBuiltIn(manifest, choices, portal)),
      )
    : compact(
        await Promise.all(
          documents.map(each => readConfiguredManifest(each, portal)),
        ),
      );
  if (requests.length === 0) {
    const builtIn = nothingFound([file]);
    const hint = `${builtIn.hint} Any other needs a profile with a template in the portal.`;
    throw refusalError([{ ...builtIn, hint }]);
  }
  if (requests.length > 1) {
    throw failure(
      `${file} holds ${requests.length} manifests. Request one at a time.`,
    );
  }
  return requests[0];
}

/** Turns a manifest into a template's values, unless it is plainly wrong. */
export async function readRequest(
  file: string,
  { owner: chosenOwner, preset, target, label, annotation }: Choices,
  portal: Portal,
): Promise<{
  template: string;
  values: CreateRequest;
  locate: SourceDocument['locate'];
}> {
  const { document, template, profile, spec } = await readOneManifest(
    file,
    { preset, target },
    portal,
  );
  const { value, locate } = document;
  const { metadata } = value as Manifest;
  // A manifest taken from a cluster has its tools' notes, such as kubectl's copy of the whole object.
  const written = (map: 'labels' | 'annotations'): Record<string, string> =>
    omitBy(metadata[map], (_, key) => writerOf(map, key));
  const labels = { ...written('labels'), ...label };
  const { [OWNER_ANNOTATION]: annotatedOwner, ...annotations } = {
    ...written('annotations'),
    ...annotation,
  };
  const owner = chosenOwner ?? annotatedOwner;
  if (!owner) {
    throw refusalError([locate(NO_OWNER)]);
  }
  const values = {
    name: metadata.name,
    namespace: metadata.namespace,
    owner,
    spec,
    labels: isEmpty(labels) ? undefined : labels,
    annotations,
    profile,
    preset,
    target,
  };
  return { template, values, locate };
}
