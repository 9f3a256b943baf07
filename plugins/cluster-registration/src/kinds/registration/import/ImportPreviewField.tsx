import type { ImportPlan } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import LinearProgress from '@material-ui/core/LinearProgress';
import { useEffect } from 'react';
import { useBackendQuery } from '../../../api/useBackendQuery';
import { Notice } from '../../../components/Notice';
import { Section } from '../../../form/Section';
import type { FieldProps } from '../../../form/types';
import { useFieldValue } from '../../../form/useFieldValue';
import { ClusterPreview } from './ClusterPreview';
import { useShownDigest } from './ImportShownField';
import { toImportRequest } from './toImportRequest';

const POLL_MS = 5_000;
const MOST_OPEN = 3;

const isWaiting = ({
  handOver,
  findings,
}: ImportPlan['items'][number]): boolean =>
  Boolean(handOver && !['portal', 'nobody'].includes(handOver.turn)) ||
  // The platform team may be about to allow it.
  findings.some(({ code }) => code === 'rejected');

/** Shows each cluster's conversion and step. Its value is the differences that the user accepts. */
export function ImportPreviewField({
  formData = [],
  formContext,
  onChange,
}: FieldProps<string[]>): JSX.Element {
  const request = {
    ...toImportRequest(formContext?.formData),
    accept: undefined,
  };
  // What was accepted for a cluster goes when that cluster is left out.
  const accepted = formData.filter(each =>
    request.names.includes(each.split(':')[0]),
  );
  useFieldValue({ formData, onChange }, accepted);
  const query = useBackendQuery(
    ['import plan', request],
    (api, signal) => api.planImport(request, signal),
    {
      pollMs: ({ data, error }) =>
        error || data?.items.some(isWaiting) ? POLL_MS : 0,
    },
  );
  const { error } = query;
  const plan = error ? undefined : query.data;
  const [, setShown] = useShownDigest();
  useEffect(() => {
    setShown(plan?.previewDigest);
    return () => setShown(undefined);
  }, [plan?.previewDigest, setShown]);

  if (error) {
    return (
      <Notice
        severity="error"
        title="The import could not be planned."
        detail={error.message}
      />
    );
  }
  if (!plan) {
    return <LinearProgress aria-label="Converting the clusters" />;
  }
  return (
    <Section
      title="Hand-over"
      help="Each run takes one step, and a step is offered only once the cluster shows the last. Anyone who may import can come back for the next."
    >
      {plan.items.map(item => (
        <ClusterPreview
          key={item.name}
          item={item}
          startsOpen={plan.items.length <= MOST_OPEN}
          accept={formData}
          onAccept={onChange}
        />
      ))}
    </Section>
  );
}
