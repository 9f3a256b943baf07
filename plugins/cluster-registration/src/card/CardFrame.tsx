import { InfoCard } from '@backstage/core-components';
import Box from '@material-ui/core/Box';
import Skeleton from '@material-ui/lab/Skeleton';
import type { ReactNode } from 'react';

export function CardFrame({
  badge,
  children,
}: {
  badge?: ReactNode;
  children: ReactNode;
}): JSX.Element {
  return (
    <section aria-label="Status">
      <InfoCard title="Status" action={badge && <Box p={1}>{badge}</Box>}>
        <Box display="grid" gridGap={16} gridTemplateColumns="minmax(0, 1fr)">
          {children}
        </Box>
      </InfoCard>
    </section>
  );
}

export function LoadingCard(): JSX.Element {
  return (
    <CardFrame>
      <div role="progressbar" aria-label="Loading the status">
        <Skeleton width="60%" />
        <Skeleton width="35%" />
        <Skeleton width="45%" />
      </div>
    </CardFrame>
  );
}
