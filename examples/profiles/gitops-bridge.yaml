# A cluster of a gitops-bridge platform: an ExternalSecret that becomes Argo CD's
# cluster Secret. Git holds its labels and annotations, and the store its
# credentials. docs/own-platform.md says how to set it up.
id: gitops-bridge
schema:
  crd: externalsecrets.external-secrets.io
noun: spoke cluster
entityType: kubernetes-cluster
template:
  title: Add a spoke cluster
  description: Give an existing cluster to Argo CD, with the add-ons that it needs. Opens a pull request.

# Argo CD reads cluster Secrets only in its own namespace, which no team gets.
namespace: argocd
groups: [group:default/payments, group:default/platform]
only:
  'spec.target.template.metadata.labels["argocd.argoproj.io/secret-type"]': cluster

argoCd:
  name: spec.target.template.data.name
  secretName: spec.target.name
  # Unlike Ready, this stays while the store is down.
  registeredWhen: self.status.binding.name != ''

components:
  labels: spec.target.template.metadata.labels
  annotations: spec.target.template.metadata.annotations
  # Three of your add-ons. For all, use file, with what clusterreg components init prints.
  catalogue:
    groups:
      addons:
        title: Add-ons
        components:
          metricsServer:
            label: enable_metrics_server
            description: Measures what pods and nodes use.
            applicationSets: [addons-metrics-server]
            whenSwitchedOff: left-running
          vpa:
            label: enable_vpa
            title: Vertical Pod Autoscaler
            description: Adjusts what pods request to what they use.
            requires: [addons.metricsServer]
            applicationSets: [addons-vpa]
            whenSwitchedOff: left-running
          ingressNginx:
            label: enable_ingress_nginx
            title: Ingress NGINX
            description: Lets traffic from outside reach services.
            applicationSets: [addons-ingress-nginx]
            whenSwitchedOff: left-running

presets:
  - id: autoscaling
    title: Autoscaling
    description: Metrics, and pods that are sized by them.
    components: [metricsServer, vpa]

lead: [spec.target.template.metadata.labels.environment]

fields:
  spec.target.template.metadata.labels.environment:
    title: Environment
    description: It picks each add-on's version and values.
    enum: [dev, staging, prod]
    default: dev
  spec.target.template.metadata.labels.cluster_name:
    hidden: true
    defaultExpression: self.metadata.name
    privileged: give the cluster another name in its labels
  spec.target.template.metadata.annotations.addons_repo_url:
    hidden: true
    default: https://git.example.org/platform/addons.git
    privileged: take the add-ons' values from another repository
  spec.target.template.metadata.annotations.addons_repo_revision:
    hidden: true
    default: main
    privileged: take the add-ons' values from another revision

  # The store can read every team's entry, so the owner and the name decide which.
  spec.data:
    hidden: true
    defaultExpression: >-
      ['server', 'config'].map(each, {
        'secretKey': dyn(each),
        'remoteRef': dyn({
          'key': 'clusters/' + self.metadata.annotations['backstage.io/owner'].substring(6) + '/' + self.metadata.name,
          'property': each
        })
      })
    privileged: read other credentials than those under its own name
  spec.dataFrom:
    hidden: true
    privileged: read other credentials than those under its own name
  spec.secretStoreRef:
    hidden: true
    default: { kind: ClusterSecretStore, name: argocd-clusters }
    privileged: use another store

  # External Secrets takes over any Secret of this name, such as argocd-secret.
  spec.target.name:
    hidden: true
    defaultExpression: self.metadata.name + '.cluster'
    privileged: write to another Secret
  spec.target.template.data:
    hidden: true
    defaultExpression: "{'name': self.metadata.name}"
    privileged: set the cluster's address, credentials or project
  spec.target.template.mergePolicy:
    hidden: true
    default: Merge
    privileged: leave the credentials out
  spec.target.template.templateFrom:
    hidden: true
    privileged: fill the Secret from other Secrets
  spec.target.template.type: &fixed
    hidden: true
    privileged: change how the Secret is kept
  spec.target.immutable: *fixed
  spec.target.creationPolicy: *fixed
  spec.target.deletionPolicy: *fixed
  spec.refreshInterval: *fixed
  spec.target.template.engineVersion: *fixed
  spec.refreshPolicy:
    ifSchemaHas: spec.refreshPolicy
    hidden: true
    privileged: change how the Secret is kept
  spec.syncWindows:
    ifSchemaHas: spec.syncWindows
    hidden: true
    privileged: change how the Secret is kept
  spec.target.manifest:
    ifSchemaHas: spec.target.manifest
    hidden: true
    privileged: change how the Secret is kept
  spec.target.template.metadata.finalizers:
    ifSchemaHas: spec.target.template.metadata.finalizers
    hidden: true
    privileged: change how the Secret is kept

rules:
  - rule: >-
      self.spec.target.template.metadata.?annotations.orValue({}).all(key,
        !self.spec.target.template.metadata.annotations[key].contains('{{'))
    path: spec.target.template.metadata.annotations
    message: External Secrets would run an annotation with two opening braces as a template, which can read the credentials.
    hint: Write it without them.

status:
  readyLabel: Registered
  healthy: [Ready]
  facts:
    - { label: Secret, path: status.binding.name }
  diagnoses:
    - id: credentials-missing
      when:
        conditions.Ready.message: { matches: could not get secret data }
      after: retry
      phase: Blocked
      certainty: likely
      fixer: platform
      summary: External Secrets cannot read the cluster's credentials.
      nextStep: Put server and config into the store, under the key in spec.data.

decommissionNotes:
  - text: Its cluster Secret is deleted, and Argo CD forgets the cluster. The cluster itself and its entry in the store stay.
