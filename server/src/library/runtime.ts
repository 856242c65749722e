// The name by which a pattern's code imports the module that patterns share.
import { t } from '@vscode/l10n';
import { InputError } from '../api/errors';
import type { Target } from '../api/options';

const PYTHON_MODULE = /^\.*[\p{XID_Start}_]\p{XID_Continue}*(?:\.[\p{XID_Start}_]\p{XID_Continue}*)*$/u;
const PYTHON_KEYWORDS = `False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/);

/** Python has no way to quote a module's name. One that ends in `.py` is a file's, given by mistake. */
function isPythonModule(name: string): boolean {
  const hasKeyword = name.split('.').some((part) => PYTHON_KEYWORDS.includes(part));
  return PYTHON_MODULE.test(name) && !hasKeyword && !name.endsWith('.py');
}

export function checkRuntime(target: Target, runtime: unknown): void {
  if (runtime === undefined) return;
  if (target === 'ir') throw new InputError(t('The IR imports no runtime. Choose a target for LangGraph.'));
  if (typeof runtime !== 'string' || runtime.trim() === '')
    throw new InputError(t('The runtime must be the name of a module.'));
  if (target === 'langgraph-py' && !isPythonModule(runtime))
    throw new InputError(
      t("The runtime '{name}' is not the name of a Python module, such as pattern_runtime or .pattern_runtime.", {
        name: runtime,
      }),
    );
}
