# Upbound's CaaS Cluster: EKS, AKS or GKE, with Flux or Argo CD on it.
id: caas-cluster
schema:
  xrd: xclusters.caas.upbound.io
noun: cloud cluster
entityType: cloud-cluster
template:
  title: Create a cloud cluster
  description: A Kubernetes cluster on AWS, Azure or Google Cloud, which Flux or Argo CD fills from your repository.

lead:
  - spec.parameters.cloud
  - spec.parameters.region
  - spec.parameters.version
  - spec.parameters.nodes
  - spec.parameters.iam.roleArn
  - spec.parameters.gitops.operator
  - spec.parameters.gitops.git.url
  - spec.parameters.gitops.git.ref.name
  - spec.parameters.gitops.git.path
  - spec.parameters.gitops.ingressUrl
  - spec.parameters.gitops.oidcConfig

fields:
  spec.parameters.cloud:
    description: Where the cluster runs.
    immutable: A cluster cannot move to another cloud. Create a new one there.
  spec.parameters.region:
    description: In the cloud's own spelling, such as eu-west-1, westeurope or europe-west1.
    immutable: A cluster cannot move to another region. Create a new one there.
  spec.parameters.id:
    title: ID
    description: The name under which other resources find the cluster. It must be unique among all teams.
    defaultExpression: self.metadata.namespace + '-' + self.metadata.name
    immutable: Its network and its provider configs are named after it.
  spec.parameters.version:
    title: Kubernetes version
    description: Such as 1.31, or latest.
  spec.parameters.nodes:
    description: The machines that run your workloads.
  spec.parameters.nodes.count:
    title: Number of nodes
    description: From 1 to 100.
    minimum: 1
    maximum: 100
  spec.parameters.nodes.instanceType:
    title: Machine type
    description: Such as t3.small on AWS, Standard_B2s on Azure or n1-standard-4 on Google Cloud.
  spec.parameters.iam:
    title: Administrator on AWS
    when: self.spec.parameters.cloud == 'aws'
  spec.parameters.iam.roleArn:
    title: Role ARN
    description: The AWS role that administers the cluster. Without a role or a user, nobody can sign in.
  spec.parameters.iam.userArn: { title: User ARN }
  spec.parameters.gitops.operator:
    title: GitOps tool
    description: It is installed on the cluster, and deploys what your repository holds.
  spec.parameters.gitops.git.url:
    title: Repository
    description: Its HTTPS or SSH address.
  spec.parameters.gitops.git.ref.name:
    title: Branch or tag
    description: What the tool follows.
    default: HEAD
  spec.parameters.gitops.git.path:
    title: Path in the repository
  spec.parameters.gitops.ingressUrl:
    title: Address of Argo CD
    description: Where its web interface is served.
    when: self.spec.parameters.gitops.operator == 'argocd'
  spec.parameters.gitops.oidcConfig:
    title: Sign-in to Argo CD
    description: Its OIDC settings. Refer to the client secret as $name:key, and do not paste it.
    multiline: true
    when: self.spec.parameters.gitops.operator == 'argocd'
  spec.parameters.operators.argocd:
    when: self.spec.parameters.gitops.operator == 'argocd'
  spec.parameters.operators.flux:
    when: self.spec.parameters.gitops.operator == 'flux'
  spec.parameters.operators.fluxSync:
    when: self.spec.parameters.gitops.operator == 'flux'
  spec.parameters.networkSelector: { hidden: true }
  spec.parameters.providerConfigName:
    privileged: choose the cloud account
  spec.writeConnectionSecretToRef.name:
    title: Secret for the kubeconfig
    defaultExpression: self.metadata.name + '-kubeconfig'

status:
  healthy: [Ready]
  facts:
    - { label: Composite, path: spec.resourceRef.name }

changeNotes:
  - path: spec.parameters.version
    text: Expect an upgrade of Kubernetes to be final, and to restart what runs on the cluster.
  - path: spec.parameters.nodes.count
    when: self.spec.parameters.nodes.count < oldSelf.spec.parameters.nodes.count
    text: Expect nodes to be deleted, with the data on their disks.

decommissionNotes:
  - when: self.spec.parameters.deletionPolicy == 'Delete'
    text: The cluster is deleted in the cloud, with everything that runs on it.
  - when: self.spec.parameters.deletionPolicy == 'Orphan'
    text: The cluster stays in the cloud, and keeps costing money until someone deletes it there.
