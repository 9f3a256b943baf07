import { useApi } from '@backstage/core-plugin-api';
import type { ImportPlan } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import LinearProgress from '@material-ui/core/LinearProgress';
import { useEffect } from 'react';
import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import useInterval from 'react-use/esm/useInterval';
import { clusterRegistrationApiRef } from '../../../api/ClusterRegistrationApi';
import { Notice } from '../../../components/Notice';
import { usePageVisible } from '../../../components/usePageVisible';
import { Section } from '../../../form/Section';
import type { FieldProps } from '../../../form/types';
import { ClusterPreview } from './ClusterPreview';
import { useShownDigest } from './ShownField';
import { toImportRequest } from './toImportRequest';

const POLL_MS = 5_000;
const MOST_OPEN = 3;

/** Shows each cluster's conversion and step. Its value is the differences that the user accepts. */
export function PreviewField({
  formData = [],
  formContext,
  onChange,
}: FieldProps<string[]>): JSX.Element {
  const api = useApi(clusterRegistrationApiRef);
  const request = {
    ...toImportRequest(formContext?.formData),
    accept: undefined,
  };
  // What was accepted for a cluster goes when that cluster is left out.
  const accepted = formData.filter(each =>
    request.names.includes(each.split(':')[0]),
  );
  useEffect(() => {
    if (accepted.length < formData.length) {
      onChange(accepted);
    }
  });
  const { value, error, loading, retry } = useAsyncRetry(
    () => api.post<ImportPlan>('/imports/plans', request),
    [api, JSON.stringify(request)],
  );
  const [, setShown] = useShownDigest();
  useEffect(() => {
    setShown(value?.previewDigest);
    return () => setShown(undefined);
  }, [value?.previewDigest, setShown]);
  const visible = usePageVisible();
  const waits =
    error ||
    value?.items.some(
      ({ handOver }) =>
        handOver && !['portal', 'nobody'].includes(handOver.turn),
    );
  useInterval(retry, waits && visible && !loading ? POLL_MS : null);

  if (error) {
    return (
      <Notice
        severity="error"
        title="The import could not be planned."
        detail={error.message}
      />
    );
  }
  if (!value) {
    return <LinearProgress aria-label="Converting the clusters" />;
  }
  return (
    <Section
      title="Hand-over"
      help="Each run takes one step, and a step is offered only once the cluster shows the last. Anyone who may import can come back for the next."
    >
      {value.items.map(item => (
        <ClusterPreview
          key={item.name}
          item={item}
          startsOpen={value.items.length <= MOST_OPEN}
          accept={formData}
          onAccept={onChange}
        />
      ))}
    </Section>
  );
}
