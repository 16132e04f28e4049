// Holds the broker's replies against resources/api/openapi.json.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';

export const openApiFile = new URL('../../resources/api/openapi.json', import.meta.url);

/** Runs `make` at the first call alone, so that a test pays for no more than it uses. */
function lazily(make) {
  let made;
  return () => (made ??= make());
}

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));
const partsOf = (route) => route.split('?')[0].split('/').filter(Boolean);

export const openApi = lazily(() => JSON.parse(fs.readFileSync(openApiFile, 'utf8')));

/** Follows a `$ref`, if it is one. */
export const resolved = (part) => (part?.$ref ? part.$ref.split('/').slice(1).reduce((parent, name) => parent[name], openApi()) : part);

/** Each with its `method` and `path`. Those with fewer parameters come first, as `/cdp/new` before `/cdp/{key}`. */
export const operations = lazily(() =>
  Object.entries(openApi().paths)
    .flatMap(([path, item]) => Object.keys(item).filter((key) => key !== 'parameters').map((key) => ({ ...item[key], method: key.toUpperCase(), path })))
    .sort((a, b) => a.path.split('{').length - b.path.split('{').length),
);

/**
 * The published schemas allow fields to be added, and this copy does not, except under `additionalProperties`.
 * It closes a schema where a value uses it, and not where it is defined, so that `allOf` can still extend it.
 */
const closed = (schema) => ({ ...withClosedValues(schema), unevaluatedProperties: false });

function withClosedValues(schema) {
  const copy = { ...schema };
  if (schema.$ref) copy.$ref = schema.$ref.split('/').at(-1);
  if (schema.properties) copy.properties = mapValues(schema.properties, closed);
  if (schema.items) copy.items = closed(schema.items);
  for (const key of ['allOf', 'anyOf', 'oneOf']) if (schema[key]) copy[key] = schema[key].map(withClosedValues);
  return copy;
}

const ajv = lazily(() => {
  const require = createRequire(import.meta.url);
  const Ajv = require('ajv/dist/2020');
  const made = require('ajv-formats')(new Ajv({ strictTypes: false, validateSchema: false, meta: false, inlineRefs: false, code: { optimize: false } }));
  for (const [name, schema] of Object.entries(openApi().components.schemas)) made.addSchema(withClosedValues(schema), name);
  return made;
});

const validators = new Map();

/** Throws if the schema has a keyword or a `$ref` that means nothing. */
export function validatorOf(schema) {
  if (!validators.has(schema)) validators.set(schema, ajv().compile(closed(schema)));
  return validators.get(schema);
}

export function checkValue(schema, value, what) {
  const validate = validatorOf(schema);
  if (validate(value)) return;
  const problems = validate.errors.map(({ instancePath, message, params }) => `${instancePath || '/'} ${message} ${JSON.stringify(params)}`);
  assert.fail(`${what} differs from openapi.json: ${problems.join('; ')}\n${JSON.stringify(value)?.slice(0, 2000)}`);
}

/** The JSON in the whole lines, or the whole events, of a stream. */
const itemsOf = (type, text) => [...text.matchAll(type === 'text/event-stream' ? /^data: ([^\n]+)\n\n/gm : /([^\n]+)\n/g)].map(([, item]) => JSON.parse(item));

/**
 * Fails unless the file describes this reply, and gives its operation. `type` is the Content-Type. `body` is parsed
 * JSON, or a Buffer. A route that the file lacks passes only if the broker says so too.
 */
export function checkReply({ method, route, status, type, body }) {
  const what = `${method} ${route.slice(0, 200)} → ${status}`;
  const parts = partsOf(route);
  const onPath = operations().filter(({ path }) => {
    const pattern = partsOf(path);
    return pattern.length === parts.length && pattern.every((part, i) => part.startsWith('{') || part === parts[i]);
  });
  const operation = onPath.find((each) => each.method === method);

  const usual = resolved(operation?.responses.default) ?? openApi().components.responses[parts[0] === 'v1' ? 'V1Refused' : 'Refused'];
  const isUsual = usual['x-statuses'].includes(status) || (!operation && status === (onPath.length ? 405 : 404));
  const response = resolved(operation?.responses[status]) ?? (isUsual && usual);
  assert.ok(response, `${what}: openapi.json lacks this ${operation ? 'status' : 'route'}`);

  const bareType = type?.split(';')[0];
  const media = response.content?.[bareType];
  assert.ok(media, `${what}: openapi.json lacks the content type ${type}`);
  if (bareType === 'application/json') checkValue(media.schema, Buffer.isBuffer(body) ? JSON.parse(body) : body, what);
  if (media['x-itemSchema']) for (const item of itemsOf(bareType, String(body))) checkValue(media['x-itemSchema'], item, what);
  return operation;
}
