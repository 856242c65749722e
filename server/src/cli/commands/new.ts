import { t } from '@vscode/l10n';
import { InputError } from '../../api/errors';
import { templates } from '../../ide/templates';
import { isStandardOutput, print, writeNew } from '../write';

export async function newPattern(name: string | undefined, { out }: { out?: string }): Promise<void> {
  const all = templates();
  const template = name === undefined ? all[0] : all.find(({ id }) => id === name.replaceAll('-', '_'));
  if (!template) {
    const names = all.map(({ id }) => id).join(', ');
    throw new InputError(t("there is no template '{name}'. The templates are {names}.", { name: name ?? '', names }));
  }
  if (out === undefined || out === '-' || isStandardOutput(out)) print(template.text);
  else await writeNew(out, template.text);
}
