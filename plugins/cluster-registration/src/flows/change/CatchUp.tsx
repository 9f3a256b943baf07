import {
  type Finding,
  draftChange,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import { type ReactNode, useState } from 'react';
import { Section } from '../../form/Section';
import { useFormWrite } from '../../form/useFormWrite';
import type { ChangeFormProps } from './ChangeValue';
import { Findings } from './Findings';
import { conflictsOf, keepEdits } from './keepEdits';
import type { LoadedSubject } from './useSubject';

type CatchUpProps = ChangeFormProps &
  LoadedSubject & {
    /** Whether the person has asked for the latest version. */
    asked: boolean;
    children: ReactNode;
  };

export function LoadLatest({ onClick }: { onClick(): void }): JSX.Element {
  return (
    <div>
      <Button variant="outlined" onClick={onClick}>
        Load the latest, and keep my edits
      </Button>
    </div>
  );
}

/**
 * Coming back to the form reads the resource again, and the editors record its values
 * as `seen`. So if someone else has edited the same values, they open only once the user asks.
 */
export function CatchUp(props: CatchUpProps): JSX.Element {
  const { value, onChange, subject, context, children } = props;
  const [asked, setAsked] = useState(props.asked);
  const [caughtUp, setCaughtUp] = useState(false);
  const [leftOut, setLeftOut] = useState<Finding[]>([]);
  const { patch = {}, seen } = value;
  const edits = !caughtUp &&
    seen && {
      latest: subject.manifest,
      patch,
      draft: draftChange(subject, patch, context),
      seen: seen[formatResourceRef(subject.ref)] ?? {},
    };
  const conflicts = edits ? conflictsOf(edits) : [];

  useFormWrite(() => {
    if (!edits || conflicts.length === 0) {
      setCaughtUp(true);
    } else if (asked) {
      const kept = keepEdits(edits, context.profile.schema);
      setLeftOut(kept.leftOut);
      onChange({ patch: kept.patch });
    }
  });

  if (conflicts.length > 0) {
    return (
      <Section title={`Someone else has changed ${subject.ref.name}`}>
        <Findings findings={conflicts} />
        <LoadLatest onClick={() => setAsked(true)} />
      </Section>
    );
  }
  return (
    <>
      {leftOut.length > 0 && (
        <Box mb={3}>
          <Findings findings={leftOut} />
        </Box>
      )}
      {children}
    </>
  );
}
