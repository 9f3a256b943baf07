import { type Locator, type Page, expect } from '@playwright/test';
import { openForm } from './navigate';

export class RegisterForm {
  readonly name: Locator;
  readonly preview: Locator;

  constructor(private readonly page: Page) {
    this.name = page.getByRole('textbox', { name: 'Name', exact: true });
    this.preview = page.getByRole('figure', { name: 'the YAML' });
  }

  open(): Promise<void> {
    return openForm(this.page, 'register-cluster');
  }

  async identify(name: string, owner: string = 'payments'): Promise<void> {
    await this.name.fill(name);
    await this.page.getByLabel('Owner').click();
    await this.page.getByRole('option', { name: owner }).click();
    await expect(this.page.getByRole('listbox')).toBeHidden();
  }

  /** Goes as far as the second step. */
  async start(name: string): Promise<void> {
    await this.open();
    await this.identify(name);
    await this.press('Next');
    await expect(this.preview).toBeVisible();
  }

  component(title: string): Locator {
    return this.page.getByRole('checkbox', { name: title, exact: true });
  }

  choice(title: string): Locator {
    return this.page.getByRole('radio', { name: title, exact: true });
  }

  press(button: string): Promise<void> {
    return this.page.getByRole('button', { name: button, exact: true }).click();
  }

  async submit(): Promise<void> {
    await this.press('Open pull request');
    await expect(this.page.getByText('Follow its status')).toBeVisible();
  }
}
