import {
  type PathSegments,
  type RancherEnvironment,
  formatPath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import get from 'lodash/get';
import { useRef, useState } from 'react';
import { Option, Options } from '../../form/Option';
import { FieldAt } from '../registration/FieldAt';
import { Section } from '../../form/Section';
import type { SpecInputs } from '../../form/types';
import { FIRST_POOLS } from './firstAnswers';

type RancherQuestionsProps = {
  inputs: SpecInputs;
  /** Where the fields stand below `spec`. */
  at: PathSegments;
  environment?: RancherEnvironment;
};

export const RANCHER_QUESTIONS = ['kubernetesVersion', 'machinePools'];

function versionWords(version: string): { title: string; description: string } {
  const [number] = version.slice(1).split('+');
  return version.includes('k3s')
    ? { title: `${number}, K3s`, description: 'Lighter, for small machines.' }
    : { title: `${number}, RKE2`, description: 'The full distribution.' };
}

function VersionQuestion({
  inputs,
  at,
  environment,
}: RancherQuestionsProps): JSX.Element {
  const path = [...at, 'kubernetesVersion'];
  const all = environment?.kubernetesVersions ?? [];
  // Only the version in Git rules others out, so this need not follow each key.
  const [refused] = useState(() =>
    all.filter(version => inputs.previous && inputs.refuses?.(path, version)),
  );
  const offered = all.filter(version => !refused.includes(version));
  const chosen: unknown = get(inputs.spec, path);
  const isOffered = offered.some(version => version === chosen);
  return (
    <Section
      title="Which Kubernetes version?"
      help="You can upgrade later, but not go back."
    >
      {offered.length > 0 && (
        <Options>
          {offered.map(version => (
            <Option
              key={version}
              group="kubernetes-version"
              {...versionWords(version)}
              checked={version === chosen}
              onChange={() => inputs.set(path, version)}
            />
          ))}
        </Options>
      )}
      {!isOffered && (
        <FieldAt keepsBlank inputs={inputs} path={formatPath(path)} />
      )}
    </Section>
  );
}

function MachinesQuestion({ inputs, at }: RancherQuestionsProps): JSX.Element {
  const path = [...at, 'machinePools'];
  const pools = get(inputs.spec, path);
  const hasPools = pools !== undefined;
  // A look at the other answer must not cost the pools.
  const lastPools = useRef(FIRST_POOLS);
  lastPools.current = pools ?? lastPools.current;
  return (
    <Section
      title="Which machines does it run on?"
      help="This choice cannot be changed later. The pools can."
    >
      <Options>
        <Option
          group="machines"
          title="New virtual machines"
          description="Rancher builds them, and you say how many and how large."
          locked={inputs.locked?.[formatPath(path)]}
          checked={hasPools}
          onChange={() => inputs.set(path, lastPools.current)}
        />
        <Option
          group="machines"
          title="Machines that I have"
          description="You get a command to run on each of them."
          locked={inputs.kept?.[formatPath(path)]}
          checked={!hasPools}
          onChange={() => inputs.set(path, undefined)}
        />
      </Options>
      {hasPools && (
        <FieldAt
          inputs={inputs}
          path={formatPath(path)}
          description="A pool is a group of identical machines. One is enough for most clusters."
        />
      )}
    </Section>
  );
}

/** What Rancher has to know to build a cluster. */
export function RancherQuestions(props: RancherQuestionsProps): JSX.Element {
  return (
    <>
      <VersionQuestion {...props} />
      <MachinesQuestion {...props} />
    </>
  );
}
