import { Link, LinkButton } from '@backstage/core-components';
import {
  type ResourceResponse,
  type Summary,
  summarize,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import Typography from '@material-ui/core/Typography';
import useInterval from 'react-use/esm/useInterval';
import useUpdate from 'react-use/esm/useUpdate';
import { Prerequisites } from '../components/Prerequisites';
import { CardFrame, LoadingCard } from './CardFrame';
import { Facts } from './Facts';
import { formatAge } from './formatAge';
import { Notice } from '../components/Notice';
import { PhaseBadge } from '../components/PhaseBadge';
import { ReadFailureNotice } from './ReadFailureNotice';
import { useLiveResource } from './useLiveResource';

function Explanation({ summary }: { summary: Summary }): JSX.Element | null {
  const { phase, explanation, message, diagnosis } = summary;
  if (phase === 'Blocked') {
    return (
      <Notice severity="error" title={explanation ?? phase} detail={message}>
        {diagnosis?.nextStep}
      </Notice>
    );
  }
  // While things go their way, the controller's words add something only if we have none.
  return explanation ? (
    <Notice severity="info" title={explanation} detail={message} />
  ) : null;
}

function Footer({ item, help }: ResourceResponse): JSX.Element {
  return (
    <div>
      {item?.file && (
        <Typography variant="body2" gutterBottom>
          <Link to={item.file.url}>{item.file.path}</Link>
        </Typography>
      )}
      <Typography variant="caption" color="textSecondary">
        {help}
      </Typography>
    </div>
  );
}

export type LiveStatusProps = {
  record: ResourceResponse;
  recordIsStale: boolean;
};

/** Joins what Git says, from the backend, with what the cluster says, from the watch. */
export function LiveStatus({
  record,
  recordIsStale,
}: LiveStatusProps): JSX.Element {
  const { known, failure } = useLiveResource(record);
  // Ages grow, and some diagnoses depend on them.
  useInterval(useUpdate(), 5_000);
  if (!known && !failure) {
    return <LoadingCard />;
  }

  const { item, details, noun } = record;
  const sightings = { ...record.evidence, live: known?.resource };
  // Once it is merged, only the cluster can say how far it has come.
  const summary =
    known || !sightings.merged
      ? summarize(sightings, record.statusRules, Date.now())
      : undefined;
  const gitIsStale = recordIsStale || record.unreachable.includes('git');
  const staleSince = failure && known?.at;
  const absent = !summary && !failure && !gitIsStale;
  const label = summary?.label ?? (absent ? 'Not found' : 'Unknown');

  return (
    <CardFrame
      badge={
        <PhaseBadge
          phase={staleSince ? undefined : summary?.phase}
          label={staleSince && summary ? `${label} (stale)` : label}
        />
      }
    >
      {failure && <ReadFailureNotice failure={failure} />}
      {staleSince && summary && (
        <Typography variant="body2" color="textSecondary">
          This is the last known state, from{' '}
          {formatAge(Date.now() - staleSince)}.
        </Typography>
      )}
      {gitIsStale && !sightings.live && (
        <Notice severity="warning" title="Git cannot be read at the moment">
          The pull request may have been merged or closed since.
        </Notice>
      )}
      {absent && (
        <Notice severity="info" title={`There is no such ${noun}`}>
          {record.ref.name} is not in Git, in an open pull request or in the
          management cluster.
        </Notice>
      )}
      {summary && <Explanation summary={summary} />}
      {item?.pullRequest && (
        <div>
          <LinkButton
            to={item.pullRequest.url}
            color="primary"
            variant={item.file ? 'outlined' : 'contained'}
          >
            Pull request #{item.pullRequest.number}
          </LinkButton>
        </div>
      )}
      {summary && <Facts summary={summary} details={details} />}
      {summary && (
        <Prerequisites
          items={(details?.prerequisites ?? []).filter(
            ({ outlastsReady }) => outlastsReady || summary.phase !== 'Ready',
          )}
        />
      )}
      <Footer {...record} />
    </CardFrame>
  );
}
