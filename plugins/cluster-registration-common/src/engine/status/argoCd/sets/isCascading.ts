/** Whether a finalizer has Argo CD delete an Application's resources with it. */
export function isCascading(finalizer: string): boolean {
  return /^resources-finalizer\.argocd\.argoproj\.io(\/(fore|back)ground)?$/.test(
    finalizer,
  );
}
