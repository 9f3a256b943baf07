import type { JsonObject } from '@backstage/types';
import compact from 'lodash/compact';
import type { Finding } from '../../../engine/findings/Finding';
import { errorAt, quote } from '../../../engine/findings/findings';
import { applyMergePatch, isJsonObject } from '../../../engine/manifest/json';
import { apiVersionOf } from '../../../engine/manifest/resourceType';
import {
  CLUSTERBOOK_CLUSTER,
  REGISTRATION_OWNER_ANNOTATION,
} from '../constants';
import type { ClusterbookClusterSpec } from '../types';
import { checkStructure } from '../../../engine/schema/checkStructure';
import type { Schema } from '../../../engine/schema/Schema';
import type { RawCluster } from './types';

const text: Schema = { type: 'string' };
const flag: Schema = { type: 'boolean' };
const integer: Schema = { type: 'integer' };
const map: Schema = { type: 'object', additionalProperties: text };

// A newer operator may have more fields. The comparison reports those.
const fields = (
  properties: Record<string, Schema>,
  ...required: string[]
): Schema => ({
  type: 'object',
  properties,
  required,
  'x-kubernetes-preserve-unknown-fields': true,
});

const SCHEMA = fields(
  {
    metadata: fields({ name: text, labels: map, annotations: map }, 'name'),
    spec: fields(
      {
        clusterName: text,
        clusterType: text,
        argocdNamespace: text,
        networkKey: text,
        providerConfigRef: fields({ name: text }),
        skipReservation: flag,
        createDNS: flag,
        releaseOnDelete: flag,
        preserveKubeconfigServer: flag,
        useFQDNAsServer: flag,
        serverPort: integer,
        serverSubdomain: text,
        kubeconfigSecretRef: fields(
          { name: text, namespace: text, key: text },
          'name',
          'namespace',
        ),
        existingSecretRef: fields(
          { name: text, namespace: text },
          'name',
          'namespace',
        ),
        lbRange: fields({ count: integer, start: text, stop: text }),
        labels: map,
        annotations: map,
      },
      'clusterName',
    ),
  },
  'metadata',
  'spec',
);

/** The API server drops a field that is null. A label that is null was probably meant as text, so it stays to be reported. */
export function withoutNulls(document: JsonObject): RawCluster {
  const raw = applyMergePatch({}, document);
  const { spec } = document;
  for (const field of ['labels', 'annotations']) {
    if (isJsonObject(spec) && isJsonObject(spec[field])) {
      (raw.spec as JsonObject)[field] = spec[field];
    }
  }
  return raw as RawCluster;
}

function controllerOf({ metadata }: RawCluster): string | undefined {
  const { ownerReferences, managedFields, annotations } = metadata;
  const controller = [ownerReferences ?? []]
    .flat()
    .find(each => each?.controller);
  if (controller) {
    return `The ${controller.kind} ${quote(controller.name)}`;
  }
  // An Object leaves no owner reference, as it may be in another cluster.
  const composed =
    !annotations?.[REGISTRATION_OWNER_ANNOTATION] &&
    [managedFields ?? []]
      .flat()
      .some(each => String(each?.manager).includes('provider-kubernetes'));
  return composed ? 'A Crossplane Object' : undefined;
}

/** Why no registration can take this resource over, whatever it says. */
export function checkImportable(raw: RawCluster): Finding[] {
  const { name, deletionTimestamp } = raw.metadata;
  const spec = raw.spec as ClusterbookClusterSpec;
  const controller = controllerOf(raw);
  return compact([
    controller &&
      errorAt(
        'metadata.ownerReferences',
        'controller-owned',
        `${controller} owns and controls ${quote(name)}, and would undo what a registration writes.`,
        'Go on managing it there.',
      ),
    spec.clusterName !== name &&
      errorAt(
        'spec.clusterName',
        'name-mismatch',
        `The clusterName ${quote(spec.clusterName)} is not the resource’s name, ${quote(name)}. A registration has one name for both, and another clusterName means another address and another Argo CD Secret.`,
        'Go on managing it as it is, or deregister it and register it anew.',
      ),
    deletionTimestamp &&
      errorAt(
        'metadata.deletionTimestamp',
        'being-deleted',
        `${quote(name)} is being deregistered.`,
      ),
    Boolean(spec.kubeconfigSecretRef) === Boolean(spec.existingSecretRef) &&
      errorAt(
        'spec.kubeconfigSecretRef',
        'invalid-value',
        'The operator takes exactly one of kubeconfigSecretRef and existingSecretRef.',
      ),
    // The registration would inherit a pool.
    !spec.networkKey &&
      !spec.skipReservation &&
      spec.clusterType !== 'kind' &&
      errorAt(
        'spec.networkKey',
        'missing-field',
        'The operator needs a networkKey, unless skipReservation is set or the type is kind.',
      ),
  ]);
}

/** Why a document cannot be converted. */
export function checkRaw(raw: RawCluster): Finding[] {
  const apiVersion = apiVersionOf(CLUSTERBOOK_CLUSTER);
  if (raw.apiVersion !== apiVersion) {
    return [
      errorAt(
        'apiVersion',
        'unknown-version',
        `Only ${apiVersion} can be imported, not ${quote(raw.apiVersion)}.`,
      ),
    ];
  }
  const misshapen = checkStructure(raw as JsonObject, SCHEMA);
  return misshapen.length > 0 ? misshapen : checkImportable(raw);
}
