import { ServiceUnavailableError } from '@backstage/errors';
import {
  FATE_WORDS,
  type Impact,
  type LiveClusterbookCluster,
  type ObservedSet,
  OPERATOR_PREFIX,
  describeUnread,
  impactOf,
  isOutage,
  joinFates,
  operatorLabels,
  someNames,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Target } from '../../../registry/Target';
import { argoCdViewOf } from '../../../status/argoCd/argoCdViewOf';

/** What each ApplicationSet has made of a raw cluster. Nothing if it has no Secret of its own in an Argo CD that is read. */
export function observedSets(
  { metadata: { name }, spec, status }: LiveClusterbookCluster,
  { argoCd }: Target,
): ObservedSet[] | undefined {
  if (spec.existingSecretRef || !status?.secretName) {
    return undefined;
  }
  const { unread, sets, existing } = argoCdViewOf(argoCd, name, {
    namespace: spec.argocdNamespace || 'argocd',
    identified: true,
  });
  if (unread && isOutage(unread)) {
    throw new ServiceUnavailableError(
      `What runs on ${name} is not known, as ${describeUnread(unread)}. Try again later.`,
    );
  }
  const operators = operatorLabels({
    ...status,
    clusterType: spec.clusterType,
  });
  return sets
    ?.filter(({ generators }) => generators.length > 0)
    .map(set => {
      const own = existing?.get(set) ?? [];
      const asNew = (labels: Record<string, string>): Impact =>
        impactOf({
          name,
          // Whether it selects the cluster does not depend on an error that passes.
          sets: [{ ...set, error: undefined }],
          after: {
            labels: { ...operators, ...labels },
            annotations: spec.annotations ?? {},
            foreignPrefix: OPERATOR_PREFIX,
          },
        });
      return {
        name: set.metadata.name,
        generated: own.length > 0,
        selects(labels) {
          const { created, undecided } = asNew(labels);
          return created.length > 0 || (undecided.length ? undefined : false);
        },
        describeChange(labels) {
          const names = own.length
            ? own.map(each => each.name)
            : asNew(labels).created.flatMap(each => each.applications);
          const fate = FATE_WORDS[joinFates(own.map(each => each.workloads))];
          return names.length
            ? `That is ${someNames(names)}${own.length ? `, and then ${fate}` : ''}.`
            : '';
        },
      };
    });
}
