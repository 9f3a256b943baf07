# What a platform team sets up once. The addresses are data: nothing dials them.
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ClusterProviderConfig
metadata:
  name: default
spec:
  credentials:
    source: InjectedIdentity
---
apiVersion: clusterbook.stuttgart-things.com/v1alpha1
kind: ClusterbookProviderConfig
metadata:
  name: default
spec:
  apiURL: https://clusterbook.example.org
---
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: cluster-registration-default
  labels:
    cluster.stuttgart-things.com/environment: default
data:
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
---
# A cluster that Argo CD already knows, for trying `existingSecretRef`.
apiVersion: v1
kind: Secret
metadata:
  name: cluster-existing
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
stringData:
  name: existing
  server: https://existing.invalid:6443
  config: '{}'
