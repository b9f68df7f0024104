/* The API reference, drawn from /openapi.json: a row for each operation, which opens on its details. */
import { ServiceError, access, call, usesToken } from "../client/service.js";
import { curlCommand } from "../lib/curl.js";
import { byId, element } from "../lib/dom.js";
import { watch } from "../lib/signal.js";
import { token } from "../model/state.js";
import { Specification } from "./schema.js";

/** @import { Field, Part } from "./schema.js" */

const METHODS = ["get", "post"];

export async function showReference() {
  const target = byId("reference", HTMLElement);
  try {
    const specification = new Specification((await call("openapi.json")).reply);
    target.replaceChildren(introduction(specification), ...groups(specification));
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    target.textContent = `The reference could not be loaded. ${error.message}`;
  }
}

/** @param {Specification} specification */
function introduction({ root }) {
  const token = `The token goes in the header \`Authorization: Bearer TOKEN\`. ${root.components.securitySchemes.bearer.description}`;
  return element("div", { class: "prose" }, ...paragraphs(`${root.info.description}\n\n${token}`));
}

/** @param {Specification} specification */
function groups(specification) {
  /** @type {Map<string, HTMLElement[]>} */
  const byTag = new Map();
  for (const [path, item] of Object.entries(specification.root.paths)) {
    for (const method of METHODS.filter((name) => name in item)) {
      const tag = item[method].tags?.[0] ?? "Routes";
      byTag.set(tag, [...(byTag.get(tag) ?? []), route(specification, method, path, item[method])]);
    }
  }
  return [...byTag].flatMap(([tag, routes]) => [
    element("h3", {}, tag),
    element("div", { class: "card" }, ...routes),
  ]);
}

/**
 * @param {Specification} specification
 * @param {string} method
 * @param {string} path
 * @param {Part} operation
 */
function route(specification, method, path, operation) {
  const { summary = "", description = "", parameters = [], requestBody, responses = {} } = operation;
  const replies = Object.entries(responses).map(([status, reply]) => ({
    status,
    ...specification.resolve(reply),
  }));
  const request = specification.resolve(requestBody);
  const reply = replies.find(({ status }) => status === "200") ?? {};
  const title = [
    element("b", {}, method.toUpperCase()),
    element("code", {}, path),
    element("span", {}, summary),
  ];
  const fields = [
    ...paragraphs(description),
    ...message(specification, "Request", request),
    ...parameterList(specification, parameters, request),
    ...message(specification, "Reply", reply),
    element("h4", {}, "Statuses"),
    statusList(replies),
  ];
  const calls = exampleCalls(specification, path, operation, reply);
  return element(
    "details",
    {},
    element("summary", {}, ...title),
    element("div", { class: "route prose" }, element("div", {}, ...calls), element("div", {}, ...fields)),
  );
}

/**
 * Each example as a command that runs as it stands, with the reply of the same name. Those of a route that
 * takes the token show its header while the page itself uses one.
 * @param {Specification} specification
 * @param {string} path
 * @param {Part} operation
 * @param {Part} reply
 */
function exampleCalls(specification, path, { requestBody, security }, reply) {
  const url = new URL(`.${path.replace("{name}", "icon.svg")}`, location.href).href;
  const replies = specification.examplesOf(reply);
  const requests = requestBody ? specification.examplesOf(requestBody) : [{ name: replies[0]?.name }];
  return requests.map(({ name, summary = "Example", value }) => {
    const command = element("pre", { class: "command" });
    const isGuarded = security?.length !== 0;
    watch([access, token], () => (command.textContent = curlCommand(url, value, isGuarded && usesToken())));
    const answers = replies
      .filter((other) => other.name === name)
      .map(({ value }) => element("pre", {}, textOf(value)));
    return element("figure", {}, element("figcaption", {}, summary), command, ...answers);
  });
}

/**
 * The fields of a request or a reply.
 * @param {Specification} specification
 * @param {string} title
 * @param {Part} part
 */
function message(specification, title, { content = {} }) {
  const fields = specification.fieldsOf(content["application/json"]?.schema);
  return fields.length ? [element("h4", {}, title), fieldList(fields)] : [];
}

/**
 * Parameters that repeat a field of the body are only named.
 * @param {Specification} specification
 * @param {Part[]} parameters
 * @param {Part} request
 */
function parameterList(specification, parameters, { content = {} }) {
  if (!parameters.length) return [];
  const inBody = specification.fieldsOf(content["application/json"]?.schema).map(({ name }) => name);
  const fields = parameters.map((parameter) => specification.fieldOf(parameter));
  const repeated = fields.filter(({ name }) => inBody.includes(name)).map(({ name }) => `\`${name}\``);
  return [
    element("h4", {}, "Query and headers"),
    ...paragraphs(repeated.length ? `The query may also carry ${repeated.join(", ")}.` : ""),
    fieldList(fields.filter(({ name }) => !inBody.includes(name))),
  ];
}

/** @param {Field[]} fields */
function fieldList(fields) {
  const rows = fields.map(({ name, type, required, description }) => [
    element("dt", {}, element("code", {}, name), ...(required ? [element("small", {}, "required")] : [])),
    element("dd", {}, element("code", { class: "type" }, type), ...paragraphs(description)),
  ]);
  return element("dl", {}, ...rows.flat());
}

/** @param {Part[]} replies */
function statusList(replies) {
  const rows = replies.map(({ status, description = "" }) => [
    element("dt", {}, element("code", {}, status)),
    element("dd", {}, ...paragraphs(description)),
  ]);
  return element("dl", {}, ...rows.flat());
}

/**
 * Of Markdown, only paragraphs and `code` are drawn. The rest stays as it was written.
 * @param {string} text
 */
function paragraphs(text) {
  const spans = (/** @type {string} */ paragraph) =>
    paragraph.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
  return (text.trim() ? text.split("\n\n") : []).map((paragraph) => element("p", {}, ...spans(paragraph)));
}

/**
 * A text as it is, and of an object one member to a line.
 * @param {unknown} value
 */
function textOf(value) {
  if (typeof value === "string") return value;
  const members = Object.entries(value ?? {}).map(
    ([name, member]) => `  "${name}": ${JSON.stringify(member)}`,
  );
  return `{\n${members.join(",\n")}\n}`;
}
