import type { Page } from '@playwright/test';

/** Goes there as a link inside the portal would, which costs a fraction of loading the app anew. */
export async function navigate(page: Page, path: string): Promise<void> {
  if (page.url() === 'about:blank') {
    await page.goto(path);
    return;
  }
  await page.evaluate(to => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, new URL(path, page.url()).href);
}

/** Leaves the page for one that holds no form and asks the backend nothing. */
export async function leave(page: Page): Promise<void> {
  if (page.url() !== 'about:blank') {
    await navigate(page, '/nowhere');
    await page.getByText('PAGE NOT FOUND').waitFor();
    await page.evaluate(() => {
      // A form would come back with its answers.
      Object.keys(sessionStorage)
        .filter(key => key.startsWith('cluster-registration:draft:'))
        .forEach(key => sessionStorage.removeItem(key));
    });
  }
}

/** Opens a template's form afresh, with the values that a link would fill in. */
export async function openForm(
  page: Page,
  template: string,
  values?: object,
): Promise<void> {
  const query = values
    ? `?${new URLSearchParams({ formData: JSON.stringify(values) })}`
    : '';
  await leave(page);
  await navigate(page, `/create/templates/default/${template}${query}`);
}
