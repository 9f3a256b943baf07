# The smallest registration. The pool comes from the environment, and the
# kubeconfig from the Secret argocd/edge-1. No component is installed.
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: edge-1
  namespace: team-platform
spec: {}
