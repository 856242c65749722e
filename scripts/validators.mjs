import { readFileSync, writeFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';

/** Compiles the schemas ahead of time, which keeps AJV's compiler out of the bundle and the start-up. */
export function writeValidators() {
  const root = JSON.parse(readFileSync('schemas/pattern.schema.json', 'utf8'));
  const { nodes, edges } = root.properties;
  const settings = JSON.parse(readFileSync('schemas/config.schema.json', 'utf8'));
  const [stop, cost] = ['x-stop', 'x-cost'].map((key) => nodes.items.properties[key].anyOf[0]);
  const scenario = root.properties['x-scenarios'].anyOf[0].items;
  const schemas = { node: nodes.items, edge: edges.items, root, settings, stop, cost, scenario };
  nodes.items = edges.items = true;
  const ajv = new Ajv({
    schemas,
    allErrors: true,
    allowUnionTypes: true,
    messages: false,
    code: { source: true, esm: true },
  });
  const code = standalone(ajv, Object.fromEntries(Object.keys(schemas).map((name) => [name, name])));
  // Even as an ES module, AJV's output loads its helpers with require.
  const imports = new Set();
  const body = code.replace(/require\("ajv\/dist\/runtime\/(\w+)"\)\.default/g, (_, helper) => {
    imports.add(`import ${helper} from 'ajv/dist/runtime/${helper}.js';\n`);
    return `(${helper}.default ?? ${helper})`;
  });
  writeFileSync('server/src/model/generated/validators.js', [...imports, body].join(''));
}
