/* Reads as much of an OpenAPI document's schemas as a reference table needs. */

/**
 * @typedef {Record<string, any>} Part any object of the document
 * @typedef {{name: string, type: string, required: boolean, description: string}} Field
 */

export class Specification {
  /** @param {Part} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * Follows `$ref`. What stands beside a reference wins over what it points to.
   * @param {Part} part
   * @returns {Part}
   */
  resolve(part = {}) {
    const { $ref, ...own } = part;
    if (typeof $ref !== "string") return part;
    const keys = $ref.split("/").slice(1);
    return { ...this.resolve(keys.reduce((parent, key) => parent?.[key], this.root)), ...own };
  }

  /**
   * The members of an object schema. Alternatives are merged into one list, in which a member is required
   * only if they all require it. Those of the objects in a list follow it, as `list[].member`.
   * @param {Part} part
   * @returns {Field[]}
   */
  fieldsOf(part) {
    const objects = this.#alternativesOf(part).filter(({ properties }) => properties);
    const names = new Set(objects.flatMap(({ properties }) => Object.keys(properties)));
    return [...names].flatMap((name) => {
      const owners = objects.filter(({ properties }) => name in properties);
      const schemas = owners.map(({ properties }) => properties[name]);
      const field = {
        name,
        description: this.#describe(name, owners),
        type: this.typeOf({ anyOf: schemas }),
        required: objects.every(({ required }) => required?.includes(name)),
      };
      const inner = this.fieldsOf(this.resolve(schemas[0]).items);
      return [field, ...inner.map((member) => ({ ...member, name: `${name}[].${member.name}` }))];
    });
  }

  /**
   * Where alternatives describe a member differently, each sentence follows the constants that tell them apart.
   * @param {string} name
   * @param {Part[]} owners the alternatives that have this member
   */
  #describe(name, owners) {
    /** @type {Map<string, string[]>} */
    const cases = new Map();
    for (const { properties } of owners) {
      const { description } = this.fieldOf({ name, schema: properties[name] });
      const constants = Object.values(properties).flatMap((member) => member.const ?? []);
      if (description) cases.set(description, [...(cases.get(description) ?? []), ...constants]);
    }
    if (cases.size < 2) return [...cases.keys()].join();
    return [...cases]
      .map(([text, constants]) => `${constants.join(" or ") || "Otherwise"}: ${text}`)
      .join("\n\n");
  }

  /**
   * @param {Part} part
   * @returns {Part[]}
   */
  #alternativesOf(part) {
    const schema = this.resolve(part);
    /** @type {Part[] | undefined} */
    const alternatives = schema.type ? undefined : (schema.oneOf ?? schema.anyOf);
    return alternatives?.flatMap((other) => this.#alternativesOf(other)) ?? [schema];
  }

  /**
   * @param {Part} part a parameter, or anything else with a name and a schema
   * @returns {Field}
   */
  fieldOf(part) {
    const { name, schema, required = false, description } = this.resolve(part);
    const resolved = this.resolve(schema);
    const fallback =
      resolved.default === undefined ? "" : ` Default \`${JSON.stringify(resolved.default)}\`.`;
    return {
      name,
      type: this.typeOf(schema),
      required,
      description: (description ?? resolved.description ?? "") + fallback,
    };
  }

  /**
   * In a notation like TypeScript's.
   * @param {Part} part
   * @returns {string}
   */
  typeOf(part) {
    const types = this.#alternativesOf(part).flatMap((schema) => {
      /** @type {unknown[] | undefined} */
      const values = "const" in schema ? [schema.const] : schema.enum;
      if (values) return values.map((value) => JSON.stringify(value));
      if (schema.type !== "array") return schema.type ?? "object";
      const item = this.typeOf(schema.items);
      return item.includes(" ") ? `(${item})[]` : `${item}[]`;
    });
    return [...new Set(types)].join(" | ");
  }

  /**
   * The examples of a request or a reply, in all its media types.
   * @param {Part} part
   * @returns {{name: string, summary?: string, value?: unknown}[]}
   */
  examplesOf({ content = {} }) {
    return Object.values(content)
      .flatMap(({ examples = {} }) => Object.entries(examples))
      .map(([name, example]) => ({ name, ...this.resolve(example) }));
  }
}
