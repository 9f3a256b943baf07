import {
  type ProfileData,
  clusterProfile,
  rancherClusterProfile,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ComponentType } from 'react';
import { ClusterEditor } from './cluster/ClusterEditor';
import { TopologyEditor } from './capi/TopologyEditor';
import { ProfileEditor } from '../form/profile/ProfileEditor';
import { RancherClusterEditor } from './rancher/RancherClusterEditor';
import { RegistrationEditor } from './registration/RegistrationEditor';
import type { SpecEditorProps } from '../form/types';

const EDITORS: Record<string, ComponentType<SpecEditorProps> | undefined> = {
  [registrationProfile.id]: RegistrationEditor,
  [clusterProfile.id]: ClusterEditor,
  [rancherClusterProfile.id]: RancherClusterEditor,
};

export function editorFor({
  id,
  code,
}: ProfileData): ComponentType<SpecEditorProps> {
  return code === 'cluster-api-cluster'
    ? TopologyEditor
    : (EDITORS[id] ?? ProfileEditor);
}
