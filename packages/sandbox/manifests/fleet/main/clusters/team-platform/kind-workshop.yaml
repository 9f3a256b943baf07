apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: kind-workshop
  namespace: team-platform
  annotations:
    backstage.io/owner: group:default/platform
    kubernetes.io/description: A kind cluster, which needs no address
spec:
  clusterType: kind
  network:
    lbRange:
      start: 172.18.255.200
      stop: 172.18.255.250
  platform:
    kind:
      ciliumInstall: true
      ciliumLb: true
