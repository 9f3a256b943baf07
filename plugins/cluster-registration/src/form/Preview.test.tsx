import { render, screen } from '@testing-library/react';
import { Preview } from './Preview';

jest.mock('../components/Code', () => ({ Code: () => null }));

const message = 'A value is required.';
const draft = {
  file: { path: 'one.yaml', content: '' },
  findings: ['spec.a', 'spec.b'].map(path => ({
    severity: 'error',
    code: 'missing-field',
    path,
    message,
  })),
};

it('calls a missing field a mistake only once the person tries to go on', () => {
  const { rerender } = render(<Preview draft={draft} submitted={false} />);
  expect(screen.getByRole('alert').textContent).toBe('Still to fill in: A, B');
  rerender(<Preview draft={draft} submitted />);
  expect(screen.getByRole('alert').textContent).toContain(message);
});
