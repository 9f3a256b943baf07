import type { JsonObject } from '@backstage/types';
import type {
  ClusterRegistrationSpec,
  RegistrationEnvironment,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { errorAt } from '../findingText';
import { Option, Options } from '../Option';
import { setAt } from '../schema/setAt';
import { Section } from '../Section';
import type { SpecInputs } from '../types';
import { FieldAt, type SpecProps } from './FieldAt';

export type SubnetQuestionProps = SpecProps & {
  environment?: RegistrationEnvironment;
  onChange(spec: JsonObject): void;
};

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
  schema,
  inputs,
  environment,
  onChange,
}: SubnetQuestionProps): JSX.Element {
  const spec: ClusterRegistrationSpec = inputs.spec;
  const { key, skipReservation } = spec.network ?? {};
  const answer =
    (skipReservation && 'none') || (key === undefined ? 'usual' : 'other');
  const choose = (nextKey?: string, skip?: true): void =>
    onChange(
      setAt(
        setAt(inputs.spec, ['network', 'key'], nextKey),
        ['network', 'skipReservation'],
        skip,
      ),
    );
  const problem = (path: string): string | undefined =>
    errorAt(inputs.findings, `spec.network.${path}`)?.message;
  // Clearing the field must not jump back to the usual subnet.
  const keepingAnswer: SpecInputs = {
    ...inputs,
    set: (path, value) => inputs.set(path, value ?? ''),
  };

  return (
    <Section
      title="Which subnet are the cluster’s nodes in?"
      help="One address in it is reserved for the cluster’s gateway, with a DNS name. Run kubectl get nodes -o wide to see."
    >
      <Options>
        <Option
          group="subnet"
          {...usualAnswer(spec, environment)}
          problem={answer === 'usual' ? problem('key') : undefined}
          checked={answer === 'usual'}
          onChange={() => choose()}
        />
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
        <FieldAt
          schema={schema}
          inputs={keepingAnswer}
          path="network.key"
          words={{ title: 'Subnet' }}
        />
      )}
    </Section>
  );
}
