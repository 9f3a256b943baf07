# Where Rancher builds the machines of new pools. It is merged with every other
# EnvironmentConfig that has this label.
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: rancher-default
  labels:
    cluster.stuttgart-things.com/environment: default
data:
  rancher:
    # Optional. The portal offers these, and suggests the first.
    kubernetesVersions: [v1.33.5+rke2r1, v1.32.9+rke2r1, v1.33.5+k3s1]
    vsphere:
      # The ID of a cloud credential in Rancher, which holds the vCenter login.
      cloudCredential: cattle-global-data:cc-vsphere
      datacenter: /dc1
      datastore: /dc1/datastore/kubernetes
      network: /dc1/network/nodes
      template: /dc1/vm/templates/ubuntu-24.04
      # These two are optional.
      folder: /dc1/vm/kubernetes
      resourcePool: /dc1/host/main/Resources
