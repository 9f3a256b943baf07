# Shared defaults for every ClusterRegistration whose spec.environmentConfig is
# "default", which it is unless set. The label selects it, not the name. Fields
# have the names they have in spec. Quote every value that looks like a number.
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: cluster-registration-default
  labels:
    cluster.stuttgart-things.com/environment: default
data:
  providerConfigRef: default
  argocdNamespace: argocd
  network:
    key: '10.31.103'
    providerConfig: default
  labels:
    env: dev
  settings:
    vault:
      server: https://vault.example.org
      pkiPath: pki/sign/clusters
      tokenSecret: cert-manager-vault-token
    nfs:
      server: nfs.example.org
      share: /exports/kubernetes
