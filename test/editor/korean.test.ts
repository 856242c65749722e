import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { panelOf } from './panel';
import { startVsCode } from './vscode';

let code: Awaited<ReturnType<typeof startVsCode>>;
beforeAll(async () => {
  code = await startVsCode({ '.pattern-yaml.json': '{"recursionLimit": 99}' }, 'ko');
});
afterEach(({ task }) => code.tidyAfter(task));
afterAll(() => code?.stop());

const { texts, button } = panelOf(() => code);

async function hoverThatFits(line, word, expected) {
  await code.page.keyboard.press('Escape');
  await code.expectWholeHover(line, word, expected);
}

test('the finding, its fix, the hover, the lens, the commands and the panel are Korean', async () => {
  await code.open('unbounded.pattern.yaml');
  await expect.poll(code.squiggles).toBe(1);
  await code.command('Pattern YAML: 그래프 보기');
  await expect.poll(texts('.unbounded text')).toBe('경계 없는 루프');
  await hoverThatFits('to: check_tone', 'check_tone', '루프가 무한히 반복될 수 있습니다');

  await code.clickWord('to: check_tone', 'tone');
  await code.page.keyboard.press('Control+.');
  await code.page.locator('.action-widget').first().waitFor();
  await code.screenshot('korean');
  await code.clickInMenu('max_iterations: 3 추가');
  await code.page.keyboard.press('Control+Home');
  await expect.poll(() => code.textOf('.codelens-decoration')).toContain('최악의 경우 7단계');
  await hoverThatFits('max_iterations', 'max_iterations', '최대 3회 실행됩니다');
  await code.screenshot('korean hover');
  await hoverThatFits('category', 'category', '관련된 패턴을 묶는');

  await button('단계별 실행').click();
  await expect.poll(texts('#prompt')).toBe('check_tone 노드의 응답 (실행 1/3):');
});

test("the settings file's hover and the walkthrough are Korean", async () => {
  writeFileSync(join(code.folder, '.pattern-yaml.json'), '{"recursionLimit": "many"}');
  await code.open('.pattern-yaml.json');
  // The warning shows that the JSON server has started and has the schema.
  await code.page.locator('.squiggly-warning').waitFor();
  await code.clickWord('recursionLimit', 'recursionLimit');
  await code.command('Show or Focus Hover');
  await expect.poll(() => code.textOf('.monaco-hover')).toContain('LangGraph를 실행할 때');
  await code.command('Welcome: Open Walkthrough');
  await code.row('Pattern YAML 시작하기').click();
  await code.panel.getByText('패턴은 그래프입니다').waitFor();
});
