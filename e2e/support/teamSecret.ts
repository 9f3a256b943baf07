/** The `kubeconfigSecretRef` that a request of the payments team gets. */
export function teamSecret(name: string): { name: string } {
  return { name: `team-payments.payments.${name}.kubeconfig` };
}
