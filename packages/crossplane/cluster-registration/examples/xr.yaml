# A reconstruction of stuttgart-things' cluster crossplane-dev1, whose own
# cluster.yaml is not public. The components and their settings follow the
# preset in platforms/README.md of stuttgart-things/argocd. The pool and the
# Secret come from a public slide. releaseOnDelete, the labels and the server
# address are guesses from platforms/cluster.reference.yaml.
#
# If you have the real file, compare the two:
#   clusterreg render xr.yaml --diff cluster.yaml
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: crossplane-dev1
  namespace: team-platform
spec:
  network:
    key: '10.31.103'
    releaseOnDelete: true
  labels:
    env: LabUL
    role: dev
    allow-all: 'false'
  platform:
    cicd:
      crossplane: true
      kro: true
      machinery: true
      tekton: true
    network:
      ciliumLb: true
      ciliumGateway: true
      certManagerInstall: true
      certManagerSelfsigned: true
      certManagerClusterCa: true
      certManagerVaultPki: true
      trustManagerInstall: true
      trustManagerBundle: true
    storage:
      openebs: true
      nfsCsiInstall: true
      nfsCsiStorageclasses: true
    security:
      externalSecrets: true
      kyverno: true
  settings:
    vault:
      server: https://vault.infra.sthings-vsphere.labul.sva.de
      pkiPath: pki/sign/sthings-vsphere
      tokenSecret: cert-manager-vault-token
    nfs:
      server: '10.31.101.26'
      share: /data/col1/sthings
      version: '3'
