# Programs that `npm start` and `npm test` install into .tools/env.
channels:
  - conda-forge
dependencies:
  - nodejs=24
  - yarn=4
  - gitea=1.25
  - etcd=3.4
  - kubernetes-server=1.34
  - kubernetes-client=1.34
  # The whole of Argo CD, not only its client.
  - argocd-cli=3.4
  - redis-server
  - git
  - postgresql=17
  - python=3.12
  - pip
  # For Argo CD, and for the tests of edits to kustomized folders.
  - kustomize=5
  # For the tests of the Rancher module.
  - opentofu=1.11
  - terraform-provider-rancher2=13.1
