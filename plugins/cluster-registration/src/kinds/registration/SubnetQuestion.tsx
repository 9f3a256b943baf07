import type { JsonObject } from '@backstage/types';
import type {
  ClusterRegistrationSpec,
  RegistrationEnvironment,
  Suggestion,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useState } from 'react';
import { firstErrorAt } from '../../form/findingText';
import { Option, Options } from '../../form/Option';
import { setAt } from '../../form/schema/setAt';
import { Section } from '../../form/Section';
import type { SpecInputs } from '../../form/types';
import { FieldAt } from './FieldAt';

type SubnetQuestionProps = {
  inputs: SpecInputs;
  environment?: RegistrationEnvironment;
  /** The platform's pools, where it can list them. */
  pools?: Suggestion[];
  onChange(spec: JsonObject): void;
};

const TITLE = 'Which subnet are the cluster’s nodes in?';

function usualAnswer(
  spec: ClusterRegistrationSpec,
  environment?: RegistrationEnvironment,
): { title: string; description: string } {
  const pool = environment?.network?.key;
  if (spec.clusterType === 'kind') {
    return {
      title: 'On my own machine',
      description: 'A kind cluster gets no address.',
    };
  }
  return pool
    ? {
        title: `The usual one, ${pool}`,
        description: `Their addresses look like ${pool}.12.`,
      }
    : {
        title: 'The usual one',
        description: environment
          ? 'The platform has not named one.'
          : 'It cannot be looked up at the moment.',
      };
}

export function SubnetQuestion({
  inputs,
  environment,
  pools = [],
  onChange,
}: SubnetQuestionProps): JSX.Element {
  const spec: ClusterRegistrationSpec = inputs.spec;
  const { key, skipReservation } = spec.network ?? {};
  const usualPool =
    spec.clusterType === 'kind' ? undefined : environment?.network?.key;
  const usual = usualAnswer(spec, environment);
  const listed = pools.filter(({ value }) => value !== usualPool);
  // Typing a subnet that is also listed must not take the field away.
  const [typing, setTyping] = useState(false);
  const picked = !typing && listed.some(({ value }) => value === key);
  const answer =
    (skipReservation && 'none') ||
    (key === undefined && 'usual') ||
    (picked ? 'listed' : 'other');
  const choose = (nextKey?: string, skip?: true): void => {
    setTyping(nextKey === '');
    onChange(
      setAt(
        setAt(inputs.spec, ['network', 'key'], nextKey),
        ['network', 'skipReservation'],
        skip,
      ),
    );
  };
  const problem = (path: string): string | undefined =>
    firstErrorAt(inputs.findings, `spec.network.${path}`)?.message;

  const locked = inputs.locked?.['network.key'];
  if (locked) {
    const pool = !skipReservation && inputs.inherited?.['network.key'];
    return (
      <Section title={TITLE}>
        <Option
          group="subnet"
          title={pool ? String(pool) : 'It has no address'}
          locked={locked}
          checked
          onChange={() => undefined}
        />
      </Section>
    );
  }
  return (
    <Section
      title={TITLE}
      help="One address in it is reserved for the cluster’s gateway, with a DNS name. If it runs already, kubectl get nodes -o wide shows it."
    >
      <Options>
        <Option
          group="subnet"
          title={usual.title}
          description={[
            usual.description,
            pools.find(({ value }) => value === usualPool)?.note,
          ]
            .filter(Boolean)
            .join(' ')}
          problem={answer === 'usual' ? problem('key') : undefined}
          checked={answer === 'usual'}
          onChange={() => choose()}
        />
        {listed.map(({ value, note }) => (
          <Option
            key={value}
            group="subnet"
            title={value}
            description={note}
            problem={
              answer === 'listed' && key === value ? problem('key') : undefined
            }
            checked={answer === 'listed' && key === value}
            onChange={() => choose(value)}
          />
        ))}
        <Option
          group="subnet"
          title="Another one"
          description="You type its first three numbers."
          checked={answer === 'other'}
          onChange={() => choose('')}
        />
        <Option
          group="subnet"
          title="It needs no address"
          description="No IP address and no DNS name, so no network components."
          problem={problem('skipReservation')}
          checked={answer === 'none'}
          onChange={() => choose(undefined, true)}
        />
      </Options>
      {answer === 'other' && (
        <FieldAt keepsBlank inputs={inputs} path="network.key" title="Subnet" />
      )}
    </Section>
  );
}
