# yaml-language-server: $schema=../../schemas/components.json
#
# The default component catalogue, for the ApplicationSets of stuttgart-things/argocd.
# Copy it to make your own: docs/catalogue.md has the format.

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
