import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type Finding,
  type Manifest,
  type PatchField,
  type Profile,
  OWNER_ANNOTATION,
  buildManifest,
  errorAt,
  formatPath,
  infoAt,
  objectOf,
  parsePath,
  patchOfFields,
  quote,
  secretMetadataIn,
  validateManifest,
  warningAt,
  withFieldDefaults,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import mapValues from 'lodash/mapValues';
import pickBy from 'lodash/pickBy';

export const SECRET_TYPE = 'argocd.argoproj.io/secret-type';

const KEPT_DATA = ['name', 'server', 'config'];
// Tools keep a copy of the whole Secret under keys like these, some of them compressed.
const COPY_OR_NOTE =
  /last-applied|\/applied$|\/original$|^reconcile\.external-secrets\.io\//;
// A shorter one, such as a user's name, would turn up in harmless text.
const SHORTEST_CREDENTIAL = 12;

const encoded = (text: string): string => Buffer.from(text).toString('base64');

function dataOf({ data, stringData }: JsonObject): Record<string, string> {
  return {
    ...mapValues(objectOf(data), value =>
      Buffer.from(String(value), 'base64').toString(),
    ),
    ...mapValues(objectOf(stringData), String),
  };
}

/** The fields of `config` that prove who Argo CD is. The others, such as a role's name, are often annotations too. */
function credentialsIn(config = ''): string[] {
  const found = [config];
  try {
    JSON.parse(config, (key, value: JsonValue) => {
      if (
        typeof value === 'string' &&
        /token|password|secret|keyData/i.test(key)
      ) {
        found.push(value);
      }
      return value;
    });
  } catch {
    // Then only the whole can be recognized.
  }
  return found
    .filter(({ length }) => length >= SHORTEST_CREDENTIAL)
    .flatMap(text => [text, encoded(text)]);
}

export type Converted = {
  name: string;
  manifest: Manifest;
  findings: Finding[];
};

/** The manifest that makes the same cluster Secret. Of the Secret's data, only its `name` goes into it or into a finding. */
export function convertSecret(
  secret: JsonObject,
  profile: Profile & Required<Pick<Profile, 'components' | 'argoCdCluster'>>,
  {
    owner,
    namespace,
    accept,
  }: { owner: string; namespace?: string; accept?: boolean },
): Converted {
  const { components, argoCdCluster, type } = profile;
  const [metadata] = secretMetadataIn(secret);
  const data = dataOf(secret);
  const credentials = credentialsIn(data.config);
  const name = data.name ?? metadata.name;
  const findings: Finding[] = [];
  const differs = (path: string, message: string): void => {
    findings.push(
      accept
        ? warningAt(path, 'not-kept', message)
        : errorAt(path, 'not-kept', message, 'Pass --accept to go ahead.'),
    );
  };

  const fields: PatchField[] = [
    { segments: ['metadata', 'name'], value: name },
    { segments: ['metadata', 'annotations', OWNER_ANNOTATION], value: owner },
  ];
  for (const map of ['labels', 'annotations'] as const) {
    const kept = pickBy(
      metadata[map],
      (value, key) =>
        !COPY_OR_NOTE.test(key) &&
        !credentials.some(each => value.includes(each)),
    );
    const left = Object.keys(objectOf(objectOf(secret.metadata)[map])).filter(
      key => key !== SECRET_TYPE && !Object.hasOwn(kept, key),
    );
    const at = components[map];
    if (left.length > 0) {
      findings.push(
        infoAt(
          `metadata.${map}`,
          'left-out',
          `Left out, as a tool’s note or a copy of the credentials: ${left.join(', ')}.`,
        ),
      );
    }
    if (at) {
      fields.unshift(
        ...Object.entries(kept).map(([key, value]) => ({
          segments: [...at, key],
          value,
        })),
      );
    } else if (Object.keys(kept).length > 0) {
      differs(`metadata.${map}`, `The profile has no place for ${map}.`);
    }
  }
  if (argoCdCluster.name) {
    fields.push({ segments: parsePath(argoCdCluster.name), value: name });
  }
  if (argoCdCluster.secretName) {
    fields.push({
      segments: parsePath(argoCdCluster.secretName),
      value: metadata.name,
    });
  } else {
    differs(
      'metadata.name',
      'The profile names no field for the Secret’s name, so Argo CD may get a second one.',
    );
  }
  if (namespace && type.namespaced) {
    fields.push({ segments: ['metadata', 'namespace'], value: namespace });
  }
  const written = patchOfFields(fields) as Manifest;
  const manifest = buildManifest(withFieldDefaults(written, profile), profile);

  const [was, will] = [written, manifest].map(each =>
    profile.argoCd?.cluster(each, {}),
  );
  for (const map of ['labels', 'annotations'] as const) {
    Object.entries(will?.[map] ?? {})
      .filter(([key]) => was?.[map][key] === undefined)
      .forEach(([key, value]) =>
        differs(
          formatPath(['metadata', map, key]),
          `The Secret lacks this, and the profile would add it as ${quote(value)}.`,
        ),
      );
  }
  if (
    metadata.namespace &&
    will?.namespace &&
    metadata.namespace !== will.namespace
  ) {
    differs(
      'metadata.namespace',
      `The Secret would be made in ${will.namespace}.`,
    );
  }
  if (data.name === undefined) {
    differs(
      'data.name',
      `The export lacks Argo CD’s name for the cluster, which is taken to be ${quote(name)}.`,
    );
  }
  Object.keys(data)
    .filter(key => !KEPT_DATA.includes(key))
    .forEach(key =>
      differs(
        formatPath(['data', key]),
        'This is not carried over. Add it to the manifest by hand, as it may limit what Argo CD does there.',
      ),
    );
  return {
    name,
    manifest,
    findings: [
      ...findings,
      ...validateManifest(manifest, profile, { previous: 'none' }),
    ],
  };
}
