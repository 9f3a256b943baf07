import type { JsonObject, JsonValue } from '@backstage/types';
import type { Catalogue } from '../../../engine/components/Catalogue';
import { isSelectedBy } from '../../../engine/components/labels';
import { formatPath } from '../../../engine/findings/fieldPath';
import type { Finding } from '../../../engine/findings/Finding';
import { errorAt, quote } from '../../../engine/findings/findings';
import { compareClusterbookClusters } from '../operator/compareClusterbookClusters';
import type { ClusterbookClusterSpec } from '../types';

const CODE = 'not-kept';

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

/** A set that reads another's label can tell one that is written from one that is on by default. */
function newlyWritten(
  raw: ClusterbookClusterSpec,
  { labels = {} }: ClusterbookClusterSpec,
  { components }: Catalogue,
): Finding[] {
  const enabled = components.filter(each => isSelectedBy(each, labels));
  return enabled.flatMap(({ title, readsLabels }) =>
    enabled
      .filter(
        ({ label }) =>
          readsLabels.includes(label) && raw.labels?.[label] !== labels[label],
      )
      .map(({ label }) =>
        differenceAt(
          formatPath(['spec', 'labels', label]),
          `It is on today without being ${quote(labels[label])}. Once it is, ${title} changes too, as it reads this label.`,
        ),
      ),
  );
}

/** How the resource that a registration renders differs in effect from the raw one. */
export function notKept(
  raw: ClusterbookClusterSpec,
  rendered: ClusterbookClusterSpec,
  catalogue: Catalogue,
): Finding[] {
  return [
    ...compareClusterbookClusters(raw, rendered, catalogue).map(
      ({ path, from, to }) => differenceAt(path, inWords(from, to)),
    ),
    ...newlyWritten(raw, rendered, catalogue),
  ];
}

/** Where a file says something other than the live resource, which is the one that is converted. */
export function fileDrift(
  file: string,
  fileSpec: JsonObject,
  liveSpec: JsonObject,
  catalogue: Catalogue,
): Finding[] {
  return compareClusterbookClusters(fileSpec, liveSpec, catalogue).map(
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
