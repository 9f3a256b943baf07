import type { JsonObject, JsonValue } from '@backstage/types';
import { formatPath } from '../../../engine/findings/fieldPath';
import type { Finding } from '../../../engine/findings/Finding';
import { errorAt, quote } from '../../../engine/findings/findings';
import { compareClusterbookClusters } from '../operator/compareClusterbookClusters';
import type { ClusterbookClusterSpec } from '../types';

const CODE = 'not-kept';
const VAULT_PKI = 'network-platform/cert-manager-vault-pki';
const TRUST_BUNDLE = 'network-platform/trust-manager-bundle';

/** An error until it is accepted. */
export function differenceAt(path: string, message: string): Finding {
  return errorAt(path, CODE, message);
}

function inWords(
  before: JsonValue | undefined,
  after: JsonValue | undefined,
): string {
  if (before === undefined) {
    return `It is not set today, and the environment would set it to ${quote(after)}.`;
  }
  return after === undefined
    ? `A registration cannot hold ${quote(before)} here, so Git would no longer record it.`
    : `It is ${quote(before)} today, and would become ${quote(after)}.`;
}

/** The one place where upstream tells a label that is "true" from one that is on by default. */
function newlyTrustsVault(
  raw: ClusterbookClusterSpec,
  { labels = {} }: ClusterbookClusterSpec,
): boolean {
  return (
    labels[TRUST_BUNDLE] === 'true' &&
    labels[VAULT_PKI] === 'true' &&
    raw.labels?.[VAULT_PKI] !== 'true'
  );
}

/** How the resource that a registration renders differs in effect from the raw one. */
export function notKept(
  raw: ClusterbookClusterSpec,
  rendered: ClusterbookClusterSpec,
): Finding[] {
  const findings = compareClusterbookClusters(raw, rendered).map(
    ({ path, from, to }) => differenceAt(path, inWords(from, to)),
  );
  if (newlyTrustsVault(raw, rendered)) {
    findings.push(
      differenceAt(
        formatPath(['spec', 'labels', VAULT_PKI]),
        'It is on today without being "true". Once it is, the trust bundle also trusts Vault’s CA.',
      ),
    );
  }
  return findings;
}

/** Where a file says something other than the live resource, which is the one that is converted. */
export function fileDrift(
  file: string,
  fileSpec: JsonObject,
  liveSpec: JsonObject,
): Finding[] {
  return compareClusterbookClusters(fileSpec, liveSpec).map(
    ({ path, from, to }) =>
      differenceAt(
        path,
        `${file} has ${quote(from)}, but the cluster has ${quote(to)}. The import goes by the cluster.`,
      ),
  );
}

/**
 * What a request lists under `accept` to go ahead in spite of a finding.
 * Nothing for a finding that cannot be accepted.
 */
export function acceptanceOf(
  name: string,
  { code, path }: Finding,
): string | undefined {
  return code === CODE ? `${name}:${path}` : undefined;
}

/** Turns the accepted differences into warnings. */
export function acceptDifferences(
  name: string,
  findings: Finding[],
  accepted: readonly string[] | 'all',
): Finding[] {
  return findings.map(finding => {
    const acceptance = acceptanceOf(name, finding);
    return acceptance && (accepted === 'all' || accepted.includes(acceptance))
      ? { ...finding, severity: 'warning' }
      : finding;
  });
}
