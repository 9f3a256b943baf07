# What Rancher and Vault need. The addresses are data: nothing dials them.
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: rancher-default
  labels:
    cluster.stuttgart-things.com/environment: default
data:
  rancher:
    kubernetesVersions: [v1.33.5+rke2r1, v1.32.9+rke2r1, v1.33.5+k3s1]
    vsphere:
      cloudCredential: cattle-global-data:cc-vsphere
      datacenter: /dc1
      datastore: /dc1/datastore/kubernetes
      network: /dc1/network/nodes
      template: /dc1/vm/templates/ubuntu-24.04
---
apiVersion: v1
kind: Secret
metadata: { name: rancher-credentials, namespace: team-payments }
stringData: { url: 'https://rancher.invalid', token: token-of-payments }
---
apiVersion: v1
kind: Secret
metadata: { name: rancher-credentials, namespace: team-platform }
stringData: { url: 'https://rancher.invalid', token: token-of-platform }
---
apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
metadata: { name: vault-kubeconfigs }
spec: { provider: { vault: { server: 'https://vault.invalid' } } }
---
apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
metadata: { name: vault-kubeconfigs-push }
spec: { provider: { vault: { server: 'https://vault.invalid' } } }
