# A cluster Secret as gitops-bridge's Terraform module writes it, for clusterreg import. Its token is made up.
apiVersion: v1
kind: Secret
metadata:
  name: shop-prod
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    cluster_name: shop-prod
    environment: prod
    enable_metrics_server: 'true'
    enable_ingress_nginx: 'false'
  annotations:
    cluster_name: shop-prod
    addons_repo_url: https://git.example.org/platform/addons.git
    addons_repo_revision: main
stringData:
  name: shop-prod
  server: https://127.0.0.1:6443
  config: '{"bearerToken":"made-up-token-of-shop-prod"}'
