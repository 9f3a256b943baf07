apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: RancherCluster
metadata:
  name: gpu-lab
  namespace: team-platform
  annotations:
    backstage.io/owner: group:default/platform
    kubernetes.io/description: The lab's own machines, managed by Rancher and not in Argo CD.
spec:
  kubernetesVersion: v1.33.5+k3s1
