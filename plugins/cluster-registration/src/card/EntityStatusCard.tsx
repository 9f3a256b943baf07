import { useEntity } from '@backstage/plugin-catalog-react';
import {
  RESOURCE_ANNOTATION,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { CardFrame, LoadingCard } from './CardFrame';
import { LiveStatus } from './LiveStatus';
import { Notice } from '../components/Notice';
import { ReadFailureNotice } from './ReadFailureNotice';
import { useResourceRecord } from './useResourceRecord';

function ResourceCard({ resourceRef }: { resourceRef: string }): JSX.Element {
  const { record, error } = useResourceRecord(resourceRef);
  if (error?.name === 'NotAllowedError') {
    return (
      <CardFrame>
        <ReadFailureNotice
          failure={{ reason: 'forbidden', message: error.message }}
        />
      </CardFrame>
    );
  }
  if (record) {
    return <LiveStatus record={record} recordIsStale={Boolean(error)} />;
  }
  return error ? (
    <CardFrame>
      <Notice
        severity="error"
        title="The status cannot be loaded"
        detail={error.message}
      >
        The portal’s backend gave no answer for this entity. Trying again.
      </Notice>
    </CardFrame>
  ) : (
    <LoadingCard />
  );
}

export function EntityStatusCard(): JSX.Element {
  const resourceRef =
    useEntity().entity.metadata.annotations?.[RESOURCE_ANNOTATION] ?? '';
  if (!parseResourceRef(resourceRef)) {
    return (
      <CardFrame>
        <Notice severity="error" title="The entity names no resource">
          Its annotation {RESOURCE_ANNOTATION} must read
          target/profile/namespace/name.
        </Notice>
      </CardFrame>
    );
  }
  // The key drops all that was known when the entity changes.
  return <ResourceCard key={resourceRef} resourceRef={resourceRef} />;
}
