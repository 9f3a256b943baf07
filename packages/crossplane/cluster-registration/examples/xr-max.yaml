# As much as one registration can say. It leaves out only what excludes
# something here: existingSecretRef, lbRange.count, the Vault token,
# cicd.openebs and the kind platform.
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: payments-prod
  namespace: team-payments
  annotations:
    backstage.io/owner: group:default/payments
spec:
  environmentConfig: default
  providerConfigRef: default
  argocdNamespace: argocd
  clusterType: vsphere
  # The example admission policies allow true only in a privileged namespace.
  adopt: false
  # With Delete, removing this resource deregisters the cluster.
  managementPolicies: [Observe, Create, Update, Delete]
  kubeconfigSecretRef:
    name: payments-prod-kubeconfig
    namespace: team-payments
    key: value
  network:
    key: '10.31.104'
    providerConfig: default
    skipReservation: false
    createDNS: true
    releaseOnDelete: true
    lbRange:
      start: '10.31.104.200'
      stop: '10.31.104.220'
  server:
    address: FQDN
    subdomain: api
    port: 6443
  autoProject: true
  labels:
    env: prod
    example.org/cost-centre: '4711'
  annotations:
    example.org/runbook: https://runbooks.example.org/payments-prod
  platform:
    cicd:
      argoRollouts: true
      crossplane: true
      crossplaneAnsible: true
      crossplaneProxmoxvm: true
      crossplaneVspherevm: true
      dapr: true
      kargo: true
      kro: true
      machinery: true
      tekton: true
    network:
      ciliumLb: true
      ciliumGateway: true
      ciliumGatewaySecondary: true
      certManagerInstall: true
      certManagerSelfsigned: true
      certManagerClusterCa: true
      certManagerVaultPki: true
      trustManagerInstall: true
      trustManagerBundle: true
    storage:
      openebs: true
      longhorn: true
      nfsCsiInstall: true
      nfsCsiStorageclasses: true
    security:
      externalSecrets: true
      kyverno: true
  settings:
    vault:
      server: https://vault.example.org
      pkiPath: pki/sign/payments
      authMethod: kubernetes
      authMount: /v1/auth/payments-prod
      authRole: cert-manager
      authServiceAccount: cert-manager
    nfs:
      server: nfs.example.org
      share: /exports/payments
      version: '4.1'
      storageClassName: nfs
      subdir: prod
      mountPermissions: '0770'
    secondaryFqdn: '*.pay.example.org'
    wildcardIssuer: vault-pki
