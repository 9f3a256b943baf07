import {
  offeredChoices,
  rancherEnvironment,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Prerequisites } from '../../components/Prerequisites';
import { AdvancedFold } from '../../form/schema/AdvancedFold';
import { specInputs } from '../../form/schema/specInputs';
import type { SpecEditorProps } from '../../form/types';
import { useFormWrite } from '../../form/useFormWrite';
import { firstAnswers } from './firstAnswers';
import { RANCHER_QUESTIONS, RancherQuestions } from './RancherQuestions';

/** Asks for a RancherCluster in a developer's words, and folds the rest away. */
export function RancherClusterEditor(props: SpecEditorProps): JSX.Element {
  const { spec, onChange, draft, context } = props;
  const inputs = {
    ...specInputs(props),
    offered: offeredChoices(draft.manifest, context, Boolean(props.previous)),
  };
  const environment = rancherEnvironment(spec, context);

  useFormWrite(() => {
    if (spec.kubernetesVersion === undefined) {
      onChange({ ...firstAnswers(environment), ...spec });
    }
  });

  return (
    <>
      <RancherQuestions {...{ inputs, environment }} at={[]} />
      <Prerequisites items={draft.description?.prerequisites ?? []} />
      <AdvancedFold
        summary="The network plugin, credentials and deletion. Most clusters need none of it."
        inputs={inputs}
        omit={RANCHER_QUESTIONS}
        findings={draft.findings}
      />
    </>
  );
}
