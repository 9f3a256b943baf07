import { defineComponents } from './defineComponents';

export const cicd = defineComponents('cicd', {
  'argo-rollouts': {
    title: 'Argo Rollouts',
    description:
      'Installs the controller for canary and blue-green deployments.',
    whenSwitchedOff: 'left-running',
  },
  crossplane: {
    title: 'Crossplane',
    description:
      'Installs Crossplane with its providers and functions, to manage infrastructure from this cluster.',
    needs: ['env-label'],
    releasePrefix: 'crossplane-provider-configs-',
    whenSwitchedOff: 'left-running',
  },
  dapr: {
    title: 'Dapr',
    description:
      'Installs the Dapr control plane, which gives services APIs for state, messaging and calls.',
    whenSwitchedOff: 'left-running',
  },
  kargo: {
    title: 'Kargo',
    description:
      'Installs Kargo, which promotes releases from stage to stage, once you create its kargo-admin Secret.',
    needs: ['dns'],
    releasePrefix: 'kargo-httproute-',
    whenSwitchedOff: 'left-running',
  },
  kro: {
    title: 'kro',
    description:
      'Installs kro, which turns a group of Kubernetes resources into an API of your own.',
    whenSwitchedOff: 'left-running',
  },
  machinery: {
    title: 'Machinery',
    description:
      "Installs a resource dashboard and its gRPC API, served through the cluster's gateway.",
    needs: ['dns'],
    whenSwitchedOff: 'left-running',
  },
  openebs: {
    title: 'OpenEBS for CI/CD',
    description:
      "Installs the same node-local volumes as the storage platform's OpenEBS, which is the one to prefer.",
    excludes: ['storage.openebs'],
    whenSwitchedOff: 'left-running',
  },
  tekton: {
    title: 'Tekton',
    description:
      'Installs Tekton Pipelines, Triggers and the dashboard, to run CI on this cluster.',
    needs: ['dns-if-address'],
    releasePrefix: 'tekton-dashboard-httproute-',
    whenSwitchedOff: 'left-running',
  },
  'crossplane-ansible': {
    title: 'Ansible runs',
    description:
      'Lets the Crossplane on this cluster run Ansible playbooks, and syncs the runs kept for it in Git.',
    optIn: true,
    needs: ['env-label'],
    releasePrefix: 'cxp-ansible-',
    whenSwitchedOff: 'left-running',
  },
  'crossplane-proxmoxvm': {
    title: 'Proxmox VMs',
    description:
      'Lets the Crossplane on this cluster create Proxmox VMs, and syncs the VMs kept for it in Git.',
    optIn: true,
    needs: ['env-label'],
    releasePrefix: 'cxp-proxmoxvm-',
    whenSwitchedOff: 'left-running',
  },
  'crossplane-vspherevm': {
    title: 'vSphere VMs',
    description:
      'Lets the Crossplane on this cluster create vSphere VMs, and syncs the VMs kept for it in Git.',
    optIn: true,
    needs: ['env-label'],
    releasePrefix: 'cxp-vspherevm-',
    whenSwitchedOff: 'left-running',
  },
});
