# yaml-language-server: $schema=../../schemas/components.json
#
# The default component catalogue, for the ApplicationSets of stuttgart-things/argocd.
# Copy it to make your own: docs/component-catalogue.md has the format.

groups:
  cicd:
    title: CI/CD
    description: Tools that build, deliver and provision.
    label: cicd-platform
    reserved: true
    components:
      argoRollouts:
        title: Argo Rollouts
        description: Installs the controller for canary and blue-green deployments.
        label: cicd-platform/argo-rollouts
        mode: opt-out
        reserved: true
        applicationSets: [argo-rollouts-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 39

      crossplane:
        title: Crossplane
        description: Installs Crossplane with its providers and functions, to manage infrastructure from this cluster.
        label: cicd-platform/crossplane
        mode: opt-out
        reserved: true
        needs:
          - label: env
            title: Environment label
            description: Chooses the configuration that Crossplane gets, such as dev.
        applicationSets:
          - crossplane-configs-cicd
          - crossplane-functions-cicd
          - crossplane-platform-baseline-cicd
          - crossplane-provider-configs-cicd
          - crossplane-providers-cicd
          - crossplane-cicd
        whenSwitchedOff: left-running
        maxNameLength: 25

      dapr:
        title: Dapr
        description: Installs the Dapr control plane, which gives services APIs for state, messaging and calls.
        label: cicd-platform/dapr
        mode: opt-out
        reserved: true
        applicationSets: [dapr-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 48

      kargo:
        title: Kargo
        description: Installs Kargo, which promotes releases from stage to stage, once you create its kargo-admin Secret.
        label: cicd-platform/kargo
        mode: opt-out
        reserved: true
        needs: [dns]
        applicationSets: [kargo-httproute-cicd, kargo-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 37

      kro:
        title: kro
        description: Installs kro, which turns a group of Kubernetes resources into an API of your own.
        label: cicd-platform/kro
        mode: opt-out
        reserved: true
        applicationSets: [kro-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 49

      machinery:
        title: Machinery
        description: Installs a resource dashboard and its gRPC API, served through the cluster's gateway.
        label: cicd-platform/machinery
        mode: opt-out
        reserved: true
        needs: [dns]
        applicationSets: [machinery-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 43

      openebs:
        title: OpenEBS for CI/CD
        description: Installs the same node-local volumes as the storage platform's OpenEBS, which is the one to prefer.
        label: cicd-platform/openebs
        mode: opt-out
        reserved: true
        excludes: [storage.openebs]
        applicationSets: [openebs-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 45

      tekton:
        title: Tekton
        description: Installs Tekton Pipelines, Triggers and the dashboard, to run CI on this cluster.
        label: cicd-platform/tekton
        mode: opt-out
        reserved: true
        needs: [dns-if-address]
        applicationSets:
          - tekton-config-cicd
          - tekton-dashboard-httproute-cicd
          - tekton-cicd
        whenSwitchedOff: left-running
        maxNameLength: 26

      crossplaneAnsible:
        title: Ansible runs
        description: Lets the Crossplane on this cluster run Ansible playbooks, and syncs the runs kept for it in Git.
        label: cicd-platform/crossplane-ansible
        umbrella: false
        reserved: true
        needs:
          - label: env
            title: Environment label
            description: Chooses the configuration that Crossplane gets, such as dev.
        applicationSets:
          - crossplane-platform-ansible-cicd
          - crossplane-xrs-ansible-cicd
        whenSwitchedOff: left-running
        maxNameLength: 41

      crossplaneProxmoxvm:
        title: Proxmox VMs
        description: Lets the Crossplane on this cluster create Proxmox VMs, and syncs the VMs kept for it in Git.
        label: cicd-platform/crossplane-proxmoxvm
        umbrella: false
        reserved: true
        needs:
          - label: env
            title: Environment label
            description: Chooses the configuration that Crossplane gets, such as dev.
        applicationSets:
          - crossplane-platform-proxmoxvm-cicd
          - crossplane-xrs-proxmoxvm-cicd
        whenSwitchedOff: left-running
        maxNameLength: 39

      crossplaneVspherevm:
        title: vSphere VMs
        description: Lets the Crossplane on this cluster create vSphere VMs, and syncs the VMs kept for it in Git.
        label: cicd-platform/crossplane-vspherevm
        umbrella: false
        reserved: true
        needs:
          - label: env
            title: Environment label
            description: Chooses the configuration that Crossplane gets, such as dev.
        applicationSets:
          - crossplane-platform-vspherevm-cicd
          - crossplane-xrs-vspherevm-cicd
        whenSwitchedOff: left-running
        maxNameLength: 39

      argoWorkflows:
        title: Argo Workflows
        description: Installs the workflow engine, and serves its UI through the cluster's gateway.
        label: cicd-platform/argo-workflows
        needs: [dns]
        applicationSets: [argo-workflows-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 38

      argoEvents:
        title: Argo Events
        description: Installs the controller that triggers work from events. You add the event bus, sources and sensors.
        label: cicd-platform/argo-events
        applicationSets: [argo-events-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 41

      harbor:
        title: Harbor
        description: Installs a container registry with projects and users, served through the cluster's gateway.
        label: cicd-platform/harbor
        requires: [security.externalSecrets]
        needs: [dns]
        applicationSets: [harbor-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 46

      zot:
        title: zot
        description: Installs a small OCI registry, served through the cluster's gateway. By default anyone may pull from it.
        label: cicd-platform/zot
        requires: [security.externalSecrets]
        needs: [dns]
        applicationSets: [zot-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 49

      githubArc:
        title: GitHub Actions runners
        description: Installs the runner controller, and a scale set for each repository that you name.
        label: cicd-platform/github-arc
        requires: [cicd.crossplane, security.externalSecrets]
        applicationSets: [github-arc-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 42

      daprWorkflows:
        title: Dapr workflow workers
        description: Installs the Redis and the secrets for the workers that run Backstage templates and watch cluster builds. Each worker has a label of its own.
        label: cicd-platform/dapr-workflows
        requires: [cicd.dapr, cicd.kro, security.externalSecrets]
        applicationSets: [dapr-workflows-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 38

      komoplane:
        title: Komoplane
        description: Installs a read-only browser for Crossplane's resources. It has no login, so anyone who reaches the cluster's gateway sees them all.
        label: cicd-platform/komoplane
        requires: [cicd.crossplane]
        applicationSets: [komoplane-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 43

      crossplaneConfigsFlux:
        title: Older Crossplane Configurations
        description: Installs the family of Configurations that Flux clusters use, in place of the default one. Choose it only for a new cluster.
        label: cicd-platform/crossplane-configs-flux
        requires: [cicd.crossplane]
        applicationSets: [crossplane-configs-flux-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 34

      crossplaneCapAnsibleRun:
        title: Ansible capability
        description: Lets Crossplane run Ansible playbooks. Unlike Ansible runs, it syncs none from Git.
        label: cicd-platform/crossplane-cap-ansible-run
        requires: [cicd.crossplane]
        excludes: [cicd.crossplaneAnsible]
        applicationSets: [crossplane-cap-ansible-run-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 26

      crossplaneCapProxmoxvm:
        title: Proxmox capability
        description: Lets Crossplane create Proxmox VMs. Unlike Proxmox VMs, it syncs none from Git.
        label: cicd-platform/crossplane-cap-proxmoxvm
        requires: [cicd.crossplane]
        excludes: [cicd.crossplaneProxmoxvm]
        applicationSets: [crossplane-cap-proxmoxvm-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 28

      crossplaneCapVspherevm:
        title: vSphere capability
        description: Lets Crossplane create vSphere VMs. Unlike vSphere VMs, it syncs none from Git.
        label: cicd-platform/crossplane-cap-vspherevm
        requires: [cicd.crossplane]
        excludes: [cicd.crossplaneVspherevm]
        applicationSets: [crossplane-cap-vspherevm-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 28

      crossplaneCapHarvesterVm:
        title: Harvester capability
        description: Gives Crossplane the defaults for Harvester VMs.
        label: cicd-platform/crossplane-cap-harvester-vm
        requires: [cicd.crossplane]
        applicationSets: [crossplane-cap-harvester-vm-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 25

      crossplaneCapPacker:
        title: Packer capability
        description: Lets Crossplane run Packer builds.
        label: cicd-platform/crossplane-cap-packer
        requires: [cicd.crossplane]
        applicationSets: [crossplane-cap-packer-cicd]
        whenSwitchedOff: left-running
        maxNameLength: 31

  network:
    title: Network
    description: Load balancing, gateways and certificates, for a cluster that already runs Cilium.
    label: network-platform
    reserved: true
    components:
      ciliumLb:
        title: Load balancer
        description: Gives LoadBalancer Services the cluster's reserved IP address, announced by Cilium.
        label: network-platform/cilium-lb
        mode: opt-out
        reserved: true
        excludes: [kind.ciliumLb]
        needs: [address, cilium]
        applicationSets: [cilium-lb-clusterbook]
        whenSwitchedOff: deleted
        maxNameLength: 43

      ciliumGateway:
        title: Gateway
        description: Creates an HTTPS gateway for every host name under the cluster's DNS name.
        label: network-platform/cilium-gateway
        mode: opt-out
        reserved: true
        requires: [network.certManagerClusterCa]
        excludes: [kind.exposeExternal]
        needs: [dns, cilium]
        applicationSets: [cilium-gateway-clusterbook]
        whenSwitchedOff: deleted
        maxNameLength: 38

      ciliumGatewaySecondary:
        title: Second gateway
        description: Creates another HTTPS gateway for a DNS name of your choice.
        label: network-platform/cilium-gateway-secondary
        mode: opt-out
        reserved: true
        requires: [network.certManagerClusterCa]
        needs: [address, cilium]
        applicationSets: [cilium-gateway-secondary-clusterbook]
        whenSwitchedOff: deleted
        maxNameLength: 28

      certManagerInstall:
        title: cert-manager
        description: Installs cert-manager, which issues and renews TLS certificates.
        label: network-platform/cert-manager-install
        mode: opt-out
        reserved: true
        excludes: [kind.certManagerInstall]
        needs: [address]
        applicationSets: [cert-manager-install-clusterbook]
        whenSwitchedOff: left-running
        maxNameLength: 32

      certManagerSelfsigned:
        title: Self-signed issuer
        description: Adds an issuer of self-signed certificates, which the cluster CA starts from.
        label: network-platform/cert-manager-selfsigned
        mode: opt-out
        reserved: true
        requires: [network.certManagerInstall]
        excludes: [kind.certManagerSelfsigned]
        needs: [address]
        applicationSets: [cert-manager-selfsigned-clusterbook]
        whenSwitchedOff: deleted
        maxNameLength: 29

      certManagerClusterCa:
        title: Cluster CA
        description: Creates the cluster's own certificate authority and a wildcard certificate for its DNS name.
        label: network-platform/cert-manager-cluster-ca
        mode: opt-out
        reserved: true
        requires: [network.certManagerSelfsigned]
        excludes: [kind.exposeExternal]
        needs: [dns]
        applicationSets: [cert-manager-cluster-ca-clusterbook]
        whenSwitchedOff: deleted
        maxNameLength: 29

      certManagerVaultPki:
        title: Vault issuer
        description: Adds an issuer that has certificates signed by your Vault.
        label: network-platform/cert-manager-vault-pki
        mode: opt-out
        reserved: true
        requires: [network.certManagerInstall]
        needs: [address]
        applicationSets: [cert-manager-vault-pki-clusterbook]
        whenSwitchedOff: deleted
        maxNameLength: 30

      trustManagerInstall:
        title: trust-manager
        description: Installs trust-manager, which hands CA certificates to your namespaces.
        label: network-platform/trust-manager-install
        mode: opt-out
        reserved: true
        requires: [network.certManagerInstall]
        needs: [address]
        applicationSets: [trust-manager-install-clusterbook]
        whenSwitchedOff: left-running
        maxNameLength: 31

      trustManagerBundle:
        title: Trust bundle
        description: Publishes the public CAs and the cluster CA as a ConfigMap that workloads can mount.
        label: network-platform/trust-manager-bundle
        mode: opt-out
        reserved: true
        requires:
          - network.trustManagerInstall
          - network.certManagerClusterCa
        needs: [address]
        applicationSets: [trust-manager-bundle-clusterbook]
        readsLabels: [network-platform/cert-manager-vault-pki]
        whenSwitchedOff: deleted
        maxNameLength: 32

  storage:
    title: Storage
    description: Persistent volumes for your workloads.
    label: storage-platform
    reserved: true
    components:
      openebs:
        title: OpenEBS
        description: Installs node-local volumes and makes them the default StorageClass.
        label: storage-platform/openebs
        mode: opt-out
        reserved: true
        excludes: [cicd.openebs]
        applicationSets: [openebs-storage]
        whenSwitchedOff: left-running
        maxNameLength: 37

      longhorn:
        title: Longhorn
        description: Installs block storage that is replicated across the nodes.
        label: storage-platform/longhorn
        mode: opt-out
        reserved: true
        applicationSets: [longhorn-storage]
        whenSwitchedOff: left-running
        maxNameLength: 36

      nfsCsiInstall:
        title: NFS driver
        description: Installs the CSI driver that mounts NFS shares as volumes.
        label: storage-platform/nfs-csi-install
        mode: opt-out
        reserved: true
        applicationSets: [nfs-csi-install-storage]
        whenSwitchedOff: left-running
        maxNameLength: 37

      nfsCsiStorageclasses:
        title: NFS StorageClass
        description: Adds a StorageClass whose volumes live on your NFS server.
        label: storage-platform/nfs-csi-storageclasses
        mode: opt-out
        reserved: true
        gates: [storage-platform.stuttgart-things.com/nfs-config]
        requires: [storage.nfsCsiInstall]
        applicationSets: [nfs-csi-storageclasses-storage]
        whenSwitchedOff: left-running
        maxNameLength: 30

      velero:
        title: Velero
        description: Backs up the cluster's resources to S3 every night. The data in volumes is not included.
        label: storage-platform/velero
        requires: [security.externalSecrets]
        applicationSets: [velero-storage]
        whenSwitchedOff: left-running
        maxNameLength: 46

      cloudnativePg:
        title: CloudNativePG
        description: Installs the operator that runs PostgreSQL databases.
        label: storage-platform/cloudnative-pg
        applicationSets: [cloudnative-pg-storage]
        whenSwitchedOff: left-running
        maxNameLength: 38

      cloudnativePgBarman:
        title: PostgreSQL backups
        description: Installs the Barman Cloud plugin, with which a database can back up to object storage. The cluster must run cert-manager.
        label: storage-platform/cloudnative-pg-barman
        requires: [storage.cloudnativePg]
        applicationSets: [cloudnative-pg-barman-storage]
        whenSwitchedOff: left-running
        maxNameLength: 31

      backstageRagPostgres:
        title: Backstage RAG database
        description: Creates a PostgreSQL database with pgvector, for Backstage's RAG plugin.
        label: storage-platform/backstage-rag-postgres
        requires: [storage.cloudnativePg, security.externalSecrets]
        applicationSets: [backstage-rag-postgres-storage]
        whenSwitchedOff: left-running

  security:
    title: Security
    description: Secret delivery and policy enforcement.
    label: security-platform
    reserved: true
    components:
      externalSecrets:
        title: External Secrets
        description: Installs the operator that copies secrets from stores such as Vault into the cluster.
        label: security-platform/external-secrets
        mode: opt-out
        reserved: true
        applicationSets: [external-secrets-install-security]
        whenSwitchedOff: left-running
        maxNameLength: 19

      kyverno:
        title: Kyverno
        description: Installs the policy engine that checks and changes resources as they are applied.
        label: security-platform/kyverno
        mode: opt-out
        reserved: true
        applicationSets: [kyverno-install-security]
        whenSwitchedOff: left-running
        maxNameLength: 28

      externalSecretsStores:
        title: Vault secret stores
        description: Adds a ClusterSecretStore for each KV mount that you name. Vault must already let the cluster read them.
        label: security-platform/external-secrets-stores
        requires: [security.externalSecrets]
        applicationSets: [external-secrets-stores-security]
        whenSwitchedOff: deleted

      openbao:
        title: OpenBao
        description: Runs a secrets manager on this cluster, served through its gateway.
        label: security-platform/openbao
        requires: [security.externalSecrets]
        applicationSets: [openbao-security]
        whenSwitchedOff: left-running
        maxNameLength: 45

      sopsSecretsOperator:
        title: SOPS operator
        description: Installs the operator that turns encrypted SopsSecrets from Git into Secrets.
        label: security-platform/sops-secrets-operator
        applicationSets: [sops-secrets-operator-security]
        whenSwitchedOff: left-running
        maxNameLength: 31

  observability:
    title: Observability
    description: Metrics, alerts and logs.
    label: observability-platform
    components:
      kubePrometheusStack:
        title: Prometheus and Grafana
        description: Installs Prometheus, Alertmanager and Grafana. Their passwords must already be in the secret store.
        label: observability-platform/kube-prometheus-stack
        mode: opt-out
        gates: [observability-platform.stuttgart-things.com/secrets-config]
        requires: [security.externalSecrets]
        needs: [dns]
        applicationSets: [kube-prometheus-stack-observability]
        whenSwitchedOff: left-running

      fluentBit:
        title: Fluent Bit
        description: Sends every container's log to your Loki.
        label: observability-platform/fluent-bit
        applicationSets: [fluent-bit-observability]
        whenSwitchedOff: left-running
        maxNameLength: 42

      k8sgpt:
        title: K8sGPT
        description: Scans the cluster for common faults, without an AI backend.
        label: observability-platform/k8sgpt
        applicationSets: [k8sgpt-observability]
        whenSwitchedOff: left-running

      prometheusPveExporter:
        title: Proxmox metrics
        description: Exports the metrics of a Proxmox host, and adds a dashboard for them.
        label: observability-platform/prometheus-pve-exporter
        requires: [observability.kubePrometheusStack]
        applicationSets: [prometheus-pve-exporter-observability]
        whenSwitchedOff: left-running

      clusterscope:
        title: clusterscope
        description: Draws the clusters of a GitOps repository. One for all your clusters is enough.
        label: observability-platform/clusterscope
        needs: [dns]
        applicationSets: [clusterscope-observability]
        whenSwitchedOff: left-running

  base:
    title: Base
    description: Housekeeping that suits any cluster.
    label: base-platform
    components:
      reloader:
        title: Reloader
        description: Restarts the workloads that ask for it when their ConfigMaps or Secrets change.
        label: base-platform/reloader
        mode: opt-out
        applicationSets: [reloader-base]
        whenSwitchedOff: left-running
        maxNameLength: 44

      kured:
        title: kured
        description: Drains and reboots nodes, one at a time, after an update of their operating system asks for it.
        label: base-platform/kured
        applicationSets: [kured-base]
        whenSwitchedOff: left-running
        maxNameLength: 47

  kind:
    title: kind
    description: Networking and certificates for a kind cluster, in place of the network platform.
    label: kind-platform
    reserved: true
    folded: true
    components:
      ciliumInstall:
        title: Cilium for kind
        description: Installs Cilium as the network of a kind cluster that was created without one.
        label: kind-platform/cilium-install
        mode: opt-out
        reserved: true
        needs: [kind-cluster]
        applicationSets: [cilium-install-kind]
        whenSwitchedOff: left-running
        maxNameLength: 38

      ciliumLb:
        title: Load balancer for kind
        description: Gives LoadBalancer Services addresses from a range on the Docker network.
        label: kind-platform/cilium-lb
        mode: opt-out
        reserved: true
        requires: [kind.ciliumInstall]
        excludes: [network.ciliumLb]
        needs: [lb-range]
        applicationSets: [cilium-lb-kind]
        whenSwitchedOff: deleted
        maxNameLength: 43

      certManagerInstall:
        title: cert-manager for kind
        description: Installs cert-manager, which issues and renews TLS certificates.
        label: kind-platform/cert-manager-install
        mode: opt-out
        reserved: true
        excludes: [network.certManagerInstall]
        applicationSets: [cert-manager-install-kind]
        whenSwitchedOff: left-running
        maxNameLength: 32

      certManagerSelfsigned:
        title: Self-signed issuer for kind
        description: Adds an issuer of self-signed certificates.
        label: kind-platform/cert-manager-selfsigned
        mode: opt-out
        reserved: true
        requires: [kind.certManagerInstall]
        excludes: [network.certManagerSelfsigned]
        applicationSets: [cert-manager-selfsigned-kind]
        whenSwitchedOff: deleted
        maxNameLength: 29

      exposeExternal:
        title: Gateway for kind
        description: Creates a certificate authority and an HTTPS gateway for the cluster's DNS name.
        label: clusterbook.stuttgart-things.com/expose-external
        umbrella: false
        reserved: true
        requires: [kind.ciliumLb, kind.certManagerSelfsigned]
        excludes: [network.ciliumGateway, network.certManagerClusterCa]
        needs: [kind-cluster, dns]
        applicationSets: [cert-manager-cluster-ca-kind, cilium-gateway-kind]
        whenSwitchedOff: deleted
        maxNameLength: 29

settingGroups:
  vault:
    title: Vault
    description: How the Vault issuer has certificates signed.

  nfs:
    title: NFS
    description: Where the NFS StorageClass keeps its volumes.

  cicd:
    title: CI/CD
    description: What several CI/CD components share.

  velero:
    title: Velero
    description: Where and when Velero backs up.

  secretStores:
    title: Vault secret stores

  openbao:
    title: OpenBao

  monitoring:
    title: Prometheus and Grafana

  loki:
    title: Loki
    description: Where Fluent Bit sends logs.

settings:
  vault.server:
    title: Vault address
    description: Vault's URL, such as https://vault.example.org.
    annotation: clusterbook.stuttgart-things.com/vault-server
    reserved: true
    readBy: [network.certManagerVaultPki]
    required: true
    maxLength: 253
    pattern: ^https?://[-A-Za-z0-9_.:/~%]+$

  vault.pkiPath:
    title: Signing path
    description: The path that signs certificates, such as pki/sign/web.
    annotation: clusterbook.stuttgart-things.com/vault-pki-path
    reserved: true
    readBy: [network.certManagerVaultPki]
    required: true
    format: word

  vault.authMethod:
    title: Login method
    description: 'How cert-manager logs in: with a token, which is the default and which nothing renews, or with a Kubernetes service account.'
    annotation: clusterbook.stuttgart-things.com/vault-auth-method
    reserved: true
    readBy: [network.certManagerVaultPki]
    default: token
    enum: [token, kubernetes]

  vault.tokenSecret:
    title: Token Secret
    description: "For token login: the name of the Secret that holds the token, in the cluster's cert-manager namespace."
    annotation: clusterbook.stuttgart-things.com/vault-token-secret
    reserved: true
    readBy: [network.certManagerVaultPki]
    required:
      setting: vault.authMethod
      is: token
    format: name

  vault.authMount:
    title: Auth mount
    description: 'For Kubernetes login: the mount path, such as /v1/auth/payments-dev.'
    annotation: clusterbook.stuttgart-things.com/vault-k8s-auth-mount
    reserved: true
    readBy: [network.certManagerVaultPki]
    required:
      setting: vault.authMethod
      is: kubernetes
    format: word

  vault.authRole:
    title: Auth role
    description: 'For Kubernetes login: the Vault role.'
    annotation: clusterbook.stuttgart-things.com/vault-k8s-auth-role
    reserved: true
    readBy: [network.certManagerVaultPki]
    required:
      setting: vault.authMethod
      is: kubernetes
    format: word

  vault.authServiceAccount:
    title: Service account
    description: "For Kubernetes login: the service account. Defaults to the role's name."
    annotation: clusterbook.stuttgart-things.com/vault-k8s-auth-sa
    reserved: true
    readBy: [network.certManagerVaultPki]
    format: name

  nfs.server:
    title: NFS server
    description: The server's host name or IP address.
    annotation: storage-platform.stuttgart-things.com/nfs-server
    reserved: true
    readBy: [storage.nfsCsiStorageclasses]
    required: true
    format: word

  nfs.share:
    title: Share
    description: The exported path, such as /exports/kubernetes.
    annotation: storage-platform.stuttgart-things.com/nfs-share
    reserved: true
    readBy: [storage.nfsCsiStorageclasses]
    required: true
    format: word

  nfs.version:
    title: NFS version
    description: The protocol version. Defaults to 4.1.
    annotation: storage-platform.stuttgart-things.com/nfs-version
    reserved: true
    readBy: [storage.nfsCsiStorageclasses]
    enum: ['3', '4', '4.0', '4.1', '4.2']

  nfs.storageClassName:
    title: StorageClass name
    description: The name that volume claims use. Defaults to nfs-csi.
    annotation: storage-platform.stuttgart-things.com/nfs-name
    reserved: true
    readBy: [storage.nfsCsiStorageclasses]
    format: name

  nfs.subdir:
    title: Folder
    description: The folder within the share. Defaults to the cluster's name.
    annotation: storage-platform.stuttgart-things.com/nfs-subdir
    reserved: true
    readBy: [storage.nfsCsiStorageclasses]
    format: word

  nfs.mountPermissions:
    title: Mount permissions
    description: The octal mode to give a mounted folder, such as 0770. Defaults to 0, which leaves it as it is.
    annotation: storage-platform.stuttgart-things.com/nfs-mount-permissions
    reserved: true
    readBy: [storage.nfsCsiStorageclasses]
    maxLength: 4
    pattern: ^[0-7]+$

  secondaryFqdn:
    title: Second DNS name
    description: The name that the second gateway serves, such as *.shop.example.org. You create its DNS record.
    annotation: clusterbook.stuttgart-things.com/fqdn-secondary
    reserved: true
    readBy: [network.ciliumGatewaySecondary]
    required: true
    format: host

  wildcardIssuer:
    title: Wildcard certificate issuer
    description: The ClusterIssuer that signs the gateways' certificates, such as vault-pki. Defaults to the cluster CA.
    annotation: clusterbook.stuttgart-things.com/wildcard-issuer-name
    reserved: true
    readBy: [network.certManagerClusterCa]
    format: name

  cicd.secretStore:
    title: Secret store
    description: The ClusterSecretStore that holds their passwords and tokens.
    annotation: cicd-platform.stuttgart-things.com/secret-store
    readBy: [cicd.harbor, cicd.zot, cicd.githubArc, cicd.daprWorkflows]
    required: true
    format: name

  cicd.storageClass:
    title: StorageClass
    description: For their volumes.
    annotation: cicd-platform.stuttgart-things.com/storage-class
    readBy: [cicd.harbor, cicd.zot, cicd.githubArc, cicd.daprWorkflows]
    default: openebs-hostpath
    format: name

  workflowsLogin:
    title: Argo Workflows login
    description: With client, the UI asks for a token. With server, anyone who reaches it acts as its service account.
    annotation: cicd-platform.stuttgart-things.com/argo-workflows-auth-mode
    readBy: [cicd.argoWorkflows]
    default: client
    enum: [client, server]

  runnerRepositories:
    title: Repositories with runners
    description: Their names, with commas between them.
    annotation: cicd-platform.stuttgart-things.com/github-runner-repos
    readBy: [cicd.githubArc]
    maxLength: 1000
    pattern: '^[-A-Za-z0-9_.]+(,[-A-Za-z0-9_.]+)*$'

  velero.s3Url:
    title: S3 endpoint
    description: Its URL, such as https://s3.example.org.
    annotation: storage-platform.stuttgart-things.com/velero-s3-url
    readBy: [storage.velero]
    required: true
    maxLength: 253
    pattern: ^https?://[-A-Za-z0-9_.:/~%]+$

  velero.bucket:
    title: Bucket
    description: The bucket that holds the backups.
    annotation: storage-platform.stuttgart-things.com/velero-bucket
    readBy: [storage.velero]
    default: velero
    format: word

  velero.prefix:
    title: Folder
    description: The folder within the bucket. Defaults to the cluster's name.
    annotation: storage-platform.stuttgart-things.com/velero-prefix
    readBy: [storage.velero]
    format: word

  velero.secretStore:
    title: Secret store
    description: The ClusterSecretStore that holds the S3 keys. Defaults to vault- and the cluster's name.
    annotation: storage-platform.stuttgart-things.com/velero-secret-store
    readBy: [storage.velero]
    format: name

  velero.secretKey:
    title: Entry
    description: The name of their entry in that store. Defaults to velero.
    annotation: storage-platform.stuttgart-things.com/velero-secret-key
    readBy: [storage.velero]
    format: word

  velero.schedule:
    title: Schedule
    description: A cron expression, or off for no scheduled backups.
    annotation: storage-platform.stuttgart-things.com/velero-schedule-cron
    readBy: [storage.velero]
    default: 0 2 * * *
    maxLength: 100
    pattern: '^[-A-Za-z0-9*/,@ ]+$'

  velero.ttl:
    title: Keep backups for
    description: A duration in hours, minutes and seconds.
    annotation: storage-platform.stuttgart-things.com/velero-schedule-ttl
    readBy: [storage.velero]
    default: 720h0m0s
    maxLength: 30
    pattern: ^([0-9]+[hms])+$

  secretStores.mounts:
    title: KV mounts
    description: Their names, with commas between them. Each becomes the store vault- and its name.
    annotation: external-secrets.stuttgart-things.com/kv-mounts
    readBy: [security.externalSecretsStores]
    required: true
    maxLength: 1000
    pattern: '^[-A-Za-z0-9_.]+(,[-A-Za-z0-9_.]+)*$'

  secretStores.server:
    title: Vault address
    description: Vault's URL, such as https://vault.example.org.
    annotation: external-secrets.stuttgart-things.com/vault-server
    readBy: [security.externalSecretsStores]
    required: true
    maxLength: 253
    pattern: ^https?://[-A-Za-z0-9_.:/~%]+$

  openbao.storageClass:
    title: StorageClass
    description: For its data.
    annotation: security-platform.stuttgart-things.com/openbao-storage-class
    readBy: [security.openbao]
    required: true
    format: name

  openbao.seal:
    title: Seal
    description: What unseals it. Changing this later takes a seal migration.
    annotation: security-platform.stuttgart-things.com/openbao-seal
    readBy: [security.openbao]
    default: transit
    enum: [transit, static, none]

  openbao.sealAddress:
    title: Transit address
    description: For the transit seal, the URL of the Vault or OpenBao that holds the key.
    annotation: security-platform.stuttgart-things.com/openbao-seal-address
    readBy: [security.openbao]
    required: { setting: openbao.seal, is: transit }
    maxLength: 253
    pattern: ^https?://[-A-Za-z0-9_.:/~%]+$

  openbao.sealKeyId:
    title: Key id
    description: For the static seal, a name that changes whenever the key does.
    annotation: security-platform.stuttgart-things.com/openbao-seal-key-id
    readBy: [security.openbao]
    required: { setting: openbao.seal, is: static }
    format: word

  openbao.secretStore:
    title: Secret store
    description: The ClusterSecretStore that holds the seal's token or key. Defaults to vault- and the cluster's name.
    annotation: security-platform.stuttgart-things.com/openbao-secret-store
    readBy: [security.openbao]
    format: name

  sopsKeyStore:
    title: Secret store for SOPS
    description: The ClusterSecretStore that holds the age key. Without one, you create the Secret sops-age-key.
    annotation: security-platform.stuttgart-things.com/sops-age-key-store
    readBy: [security.sopsSecretsOperator]
    format: name

  monitoring.secretStore:
    title: Secret store
    description: The ClusterSecretStore that holds Grafana's password and the webhook's token.
    annotation: observability-platform.stuttgart-things.com/secret-store
    readBy: [observability.kubePrometheusStack]
    required: true
    format: name

  monitoring.secretKey:
    title: Entry
    description: The name of their entry in that store. Defaults to the cluster's name.
    annotation: observability-platform.stuttgart-things.com/secret-key
    readBy: [observability.kubePrometheusStack]
    format: word

  monitoring.alertWebhookUrl:
    title: Alert webhook
    description: The URL to which Alertmanager sends warnings and critical alerts.
    annotation: observability-platform.stuttgart-things.com/alert-webhook-url
    readBy: [observability.kubePrometheusStack]
    required: true
    maxLength: 253
    pattern: ^https?://[-A-Za-z0-9_.:/~%]+$

  monitoring.storageClass:
    title: StorageClass
    description: For Prometheus's volume.
    annotation: observability-platform.stuttgart-things.com/storage-class
    readBy: [observability.kubePrometheusStack]
    format: name

  monitoring.storageSize:
    title: Volume size
    description: In Mi, Gi or Ti.
    annotation: observability-platform.stuttgart-things.com/storage-size
    readBy: [observability.kubePrometheusStack]
    default: 10Gi
    maxLength: 12
    pattern: ^[0-9]+[MGT]i$

  monitoring.retention:
    title: Keep metrics for
    description: A duration, in hours, days, weeks or years.
    annotation: observability-platform.stuttgart-things.com/retention
    readBy: [observability.kubePrometheusStack]
    default: 15d
    maxLength: 12
    pattern: ^[0-9]+[hdwy]$

  loki.host:
    title: Host
    description: Loki's host name. It must serve HTTPS on port 443.
    annotation: observability-platform.stuttgart-things.com/loki-host
    readBy: [observability.fluentBit]
    required: true
    format: name

  loki.tenant:
    title: Tenant
    description: For a Loki that has several.
    annotation: observability-platform.stuttgart-things.com/loki-tenant
    readBy: [observability.fluentBit]
    format: word

  proxmoxHost:
    title: Proxmox host
    description: The host whose metrics are exported.
    annotation: observability-platform.stuttgart-things.com/pve-exporter-target
    readBy: [observability.prometheusPveExporter]
    required: true
    format: word

  clusterscopeRepository:
    title: Repository for clusterscope
    description: The URL of the GitOps repository to draw.
    annotation: observability-platform.stuttgart-things.com/clusterscope-git-repo
    readBy: [observability.clusterscope]
    required: true
    format: word

# The Composition and the operator write these. A component says under needs which it cannot do without.
provided:
  labels:
    - auto-project
    - clusterbook.stuttgart-things.com/cluster-type
    - clusterbook.stuttgart-things.com/allocation-ip
  annotations:
    - clusterbook.stuttgart-things.com/cluster-name
    - clusterbook.stuttgart-things.com/ip
    - clusterbook.stuttgart-things.com/fqdn
    - clusterbook.stuttgart-things.com/lb-range-start
    - clusterbook.stuttgart-things.com/lb-range-stop

ignoredSets:
  # It belongs on the management cluster alone.
  - clusterbook-operator-cicd
  # One organisation's own applications, and their previews.
  - homerun2-platform
  - tabletennis-platform
  - homerun2-core-catcher-pr-preview
  - homerun2-demo-pitcher-pr-preview
  - homerun2-git-pitcher-pr-preview
  - homerun2-k8s-pitcher-pr-preview
  - homerun2-led-catcher-pr-preview
  - homerun2-light-catcher-pr-preview
  - homerun2-omni-pitcher-pr-preview
  - homerun2-scout-pr-preview
  - homerun2-pr-preview-policies
  - machinery-catalog-locator-pr-preview
  - machinery-catalog-publisher-pr-preview
  - machinery-pr-preview
  - schmetterpause-pr-preview
  - schmetterpause-pr-preview-sweep
