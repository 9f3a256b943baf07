import {
  type ClusterSpec,
  rancherEnvironment,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Prerequisites } from '../../components/Prerequisites';
import { Option, Options } from '../../form/Option';
import { useFormWrite } from '../../form/useFormWrite';
import {
  RANCHER_QUESTIONS,
  RancherQuestions,
} from '../rancher/RancherQuestions';
import { FieldAt } from '../registration/FieldAt';
import { RegistrationEditor } from '../registration/RegistrationEditor';
import { specInputs } from '../../form/schema/specInputs';
import { Section } from '../../form/Section';
import type { SpecEditorProps } from '../../form/types';
import { usePrefill } from '../../form/usePrefill';
import { useSetAside } from '../../form/schema/useSetAside';
import { FIELDS_OF, switchSource } from './switchSource';

type Source = ClusterSpec['source'];

const SOURCES: { source: Source; title: string; description: string }[] = [
  {
    source: 'Rancher',
    title: 'Build a new one',
    description: 'Rancher creates it, and hands over its kubeconfig.',
  },
  {
    source: 'Vault',
    title: 'It runs already',
    description: 'Its kubeconfig is in Vault, or will be put there.',
  },
  {
    source: 'ArgoCD',
    title: 'Argo CD has it already',
    description: 'It only gains an address and labels, and no components.',
  },
];

// What the Advanced fold leaves out: the questions above it, and the other sources' fields.
const NOT_ADVANCED: Record<Source, string[]> = {
  Rancher: [
    'source',
    'vault',
    'server',
    ...RANCHER_QUESTIONS.map(field => `rancher.${field}`),
  ],
  Vault: ['source', 'rancher'],
  ArgoCD: ['source', 'rancher', 'vault'],
};

/** Asks where a Cluster comes from, and then what a registration asks. */
export function ClusterEditor(props: SpecEditorProps): JSX.Element | null {
  const { spec, onChange, draft, context } = props;
  const inputs = specInputs(props);
  const environment = rancherEnvironment(spec, context);
  const chosen = SOURCES.find(({ source }) => source === spec.source)?.source;
  const locked = props.locked?.source;
  const argoSecret = usePrefill(
    'existingSecretRef',
    { name: `cluster-${draft.ref.name}` },
    props,
  );
  const withSetAside = useSetAside();
  const choose = (source: Source): void =>
    onChange(
      withSetAside(
        spec,
        switchSource(spec, source, { argoSecret: argoSecret(), environment }),
        { all: Object.values(FIELDS_OF).flat(), wanted: FIELDS_OF[source] },
      ),
    );

  useFormWrite(() => {
    if (!chosen) {
      choose('Rancher');
    }
  });
  if (!chosen) {
    return null;
  }

  return (
    <>
      <Section
        title="Where does the cluster come from?"
        help={locked ? undefined : 'This cannot be changed later.'}
      >
        <Options>
          {SOURCES.filter(({ source }) => !locked || source === chosen).map(
            ({ source, ...words }) => (
              <Option
                key={source}
                group="source"
                {...words}
                locked={locked}
                checked={source === chosen}
                onChange={() => choose(source)}
              />
            ),
          )}
        </Options>
        {chosen === 'ArgoCD' && (
          <FieldAt
            inputs={inputs}
            path="existingSecretRef"
            description="The Secret in which Argo CD keeps the cluster."
          />
        )}
      </Section>
      {chosen === 'Rancher' && (
        <RancherQuestions {...{ inputs, environment }} at={['rancher']} />
      )}
      <Prerequisites items={draft.description?.prerequisites ?? []} />
      <RegistrationEditor
        {...props}
        omit={NOT_ADVANCED[chosen]}
        withoutComponents={chosen === 'ArgoCD'}
      />
    </>
  );
}

ClusterEditor.placesComponents = true;
