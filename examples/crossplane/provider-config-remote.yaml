# For an operator on another cluster. Name it in providerConfigRef, in the
# EnvironmentConfig or in a registration.
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ClusterProviderConfig
metadata:
  name: argocd-cluster
spec:
  credentials:
    source: Secret
    secretRef:
      namespace: crossplane-system
      name: argocd-cluster-kubeconfig
      key: kubeconfig
