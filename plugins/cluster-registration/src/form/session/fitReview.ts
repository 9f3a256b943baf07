// No field of ours is mounted on the review step, so none could hold these styles.
const CSS = `
[data-cluster-form] > table td { overflow-wrap: anywhere; }
[data-cluster-form] > table td:first-child { overflow-wrap: normal; }
@media (max-width: 599px) {
  [data-cluster-form] > table :is(tr, td) { display: block; width: auto; }
  [data-cluster-form] > table td:first-child { padding-bottom: 0; }
}`;

let sheet: HTMLStyleElement | undefined;

/** Keeps the review's table as narrow as its page. */
export function fitReview(steps: HTMLElement): void {
  steps.dataset.clusterForm = '';
  sheet ??= document.head.appendChild(
    Object.assign(document.createElement('style'), { textContent: CSS }),
  );
}
