/* The API reference, drawn from /openapi.json: a row for each operation, which opens on its details. */
import { byId, element } from "../lib/dom.js";
import { Specification } from "./schema.js";
import { ServiceError, call } from "../client/service.js";

/** @import { Field, Part } from "./schema.js" */

const METHODS = ["get", "post"];

export async function showReference() {
  const target = byId("reference", HTMLElement);
  try {
    const specification = new Specification((await call("openapi.json")).reply);
    const introduction = element(
      "div",
      { class: "prose" },
      ...paragraphs(specification.root.info.description ?? ""),
    );
    target.replaceChildren(introduction, ...groups(specification));
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    target.textContent = `The reference could not be loaded. ${error.message}`;
  }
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
  const title = [
    element("b", {}, method.toUpperCase()),
    element("code", {}, path),
    element("span", {}, summary),
  ];
  return element(
    "details",
    {},
    element("summary", {}, ...title),
    element(
      "div",
      { class: "route prose" },
      ...paragraphs(description),
      ...message(specification, "Request", request),
      ...parameterList(specification, parameters, request),
      ...message(specification, "Reply", replies.find(({ status }) => status === "200") ?? {}),
      element("h4", {}, "Statuses"),
      statusList(replies),
    ),
  );
}

/**
 * A request or a reply: its fields, and an example in each of its media types.
 * @param {Specification} specification
 * @param {string} title
 * @param {Part} part
 */
function message(specification, title, { content = {} }) {
  const fields = specification.fieldsOf(content["application/json"]?.schema);
  const examples = Object.entries(content).flatMap(([type, media]) => {
    const example = specification.exampleOf(media);
    if (example === undefined) return [];
    const text = typeof example === "string" ? example : compactJson(example);
    return element("figure", {}, element("figcaption", {}, type), element("pre", {}, text));
  });
  if (!fields.length && !examples.length) return [];
  const columns = [fieldList(fields), element("div", {}, ...examples)];
  return [element("h4", {}, title), element("div", { class: "message" }, ...columns)];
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
 * One member of the outer object to a line.
 * @param {unknown} value
 */
function compactJson(value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([name, member]) => `  "${name}": ${JSON.stringify(member)}`);
  return `{\n${members.join(",\n")}\n}`;
}
