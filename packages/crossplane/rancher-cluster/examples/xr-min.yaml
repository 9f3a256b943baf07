# A cluster without machines. Join your own with the node_command in the Secret
# lab-1-rancher.
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: RancherCluster
metadata:
  name: lab-1
  namespace: team-platform
spec:
  kubernetesVersion: v1.33.5+k3s1
