// Writes SSIS packages in the layout of the designer, for tests.

const escaped = (value) => String(value).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function tag(name, attributes, ...children) {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${name.startsWith("DTS:") ? "DTS:" : ""}${key}="${escaped(value)}"`);
  return `<${name}${pairs.join("")}>${children.flat().join("\n")}</${name}>`;
}

const list = (item, items) => tag(`${item}s`, {}, items);

const properties = (values) =>
  tag(
    "properties",
    {},
    Object.entries(values).map(([name, value]) => tag("property", { name }, escaped(value))),
  );

const hexEscaped = (text) =>
  [...text].map((letter) => `_x${letter.charCodeAt(0).toString(16).padStart(4, "0")}_`).join("");

const FORMAT_6_IDS = {
  Sort: "{5B1A3FF5-D366-4D75-AD1F-F19A36FCBEDB}",
  MergeJoin: "DTSTransform.MergeJoin.3",
  FlatFileSource: "{D23FD76B-F51D-420F-BBCB-19CBF6AC1AB4}",
  FlatFileDestination: "{8DA75FED-1B7C-407D-B2AD-2B24209CCCA4}",
};

/** A column is "Name", or "Name:i4" to give its type. Each method returns the path out of it. */
export class Package {
  managers = [];
  components = [];
  paths = [];

  constructor(version = 8) {
    this.version = version;
  }

  flatFileSource(name, file, columns, layout = {}, settings = {}) {
    return this.#source(
      "FlatFileSource",
      name,
      columns,
      settings,
      this.#flatFile(file, columns, layout),
    );
  }

  databaseSource(name, columns, settings) {
    const ConnectionString = "Data Source=db.example;User ID=ann;Password=hunter2;";
    return this.#source(
      "OLEDBSource",
      name,
      columns,
      settings,
      this.#manager({ ConnectionString }),
    );
  }

  excelSource(name, file, sheet, columns) {
    const ConnectionString = `Provider=Microsoft.ACE.OLEDB.12.0;Data Source=C:\\Data\\${file};Extended Properties="Excel 12.0;HDR=YES";`;
    return this.#source(
      "ExcelSource",
      name,
      columns,
      { OpenRowset: `${sheet}$` },
      this.#manager({ ConnectionString }),
    );
  }

  /** `keys` gives each key column's position, which is negative for descending. */
  sort(name, from, keys, { flags = 0, ...settings } = {}) {
    const input = this.#input(name, from, (column) => ({
      NewSortKeyPosition: keys[column.name] ?? 0,
      NewComparisonFlags: flags,
    }));
    const columns = from.columns.map((column) => ({
      ...column,
      position: keys[column.name],
      link: { SortColumnId: `#{${column.lineage}}` },
    }));
    return this.#component("Sort", name, { settings, inputs: [input], columns });
  }

  /** Merge or UnionAll. `renamed` gives the output column of a later input's column. */
  stack(kind, name, froms, renamed = {}) {
    const inputs = froms.map((from) =>
      this.#input(name, from, (column) => ({
        OutputColumnLineageID: `#{${name}.Out[${renamed[column.name] ?? column.name}]}`,
      })),
    );
    return this.#component(kind, name, {
      inputs,
      columns: froms[0].columns.map((column) => ({ ...column, link: {} })),
    });
  }

  /** `picks` has [side, column, alias] for each output column. */
  mergeJoin(name, froms, JoinType, picks, more = {}) {
    const inputs = froms.map((from) => this.#input(name, from));
    const columns = picks.map(([side, column, alias]) => ({
      ...froms[side].columns.find((other) => other.name === column),
      name: alias ?? column,
      link: { InputColumnID: `#{${name}.In[${froms[side].id}].${column}}` },
    }));
    const settings = { JoinType, NumKeyColumns: 1, TreatNullsAsEqual: true, ...more };
    return this.#component("MergeJoin", name, { settings, inputs, columns });
  }

  /** A component such as Multicast, whose columns keep their lineage. */
  passThrough(kind, name, from) {
    const input = this.#input(name, { ...from, columns: [] });
    return { ...from, id: this.#component(kind, name, { inputs: [input] }).id };
  }

  flatFileDestination(
    name,
    file,
    from,
    layout = {},
    columns = from.columns.map((column) => column.name),
  ) {
    const connection = this.#flatFile(file, columns, layout);
    const inputs = [this.#input(name, from, undefined, columns)];
    this.#component("FlatFileDestination", name, {
      settings: { Overwrite: true },
      inputs,
      connection,
    });
    return this;
  }

  toString() {
    const pipeline = tag(
      "pipeline",
      {},
      list("component", this.components),
      list("path", this.paths),
    );
    const flow = tag("DTS:Executable", { ObjectName: "Load" }, tag("DTS:ObjectData", {}, pipeline));
    return `\ufeff<?xml version="1.0"?>
<DTS:Executable xmlns:DTS="www.microsoft.com/SqlServer/Dts">
${tag("DTS:Property", { Name: "PackageFormatVersion" }, this.version)}
${list("DTS:ConnectionManager", this.managers)}
${list("DTS:Executable", [flow])}
</DTS:Executable>`;
  }

  #manager(settings, ...children) {
    const refId = `Connection ${this.managers.length}`;
    const inner = tag("DTS:ConnectionManager", settings, ...children);
    this.managers.push(tag("DTS:ConnectionManager", { refId }, tag("DTS:ObjectData", {}, inner)));
    return refId;
  }

  #flatFile(file, columns, { delimiter = ",", qualifier = "<none>", widths, ...settings }) {
    const entries = columns.map((column, at) =>
      tag("DTS:FlatFileColumn", {
        ObjectName: column.split(":")[0],
        ColumnDelimiter: hexEscaped(at + 1 < columns.length ? delimiter : "\r\n"),
        ColumnWidth: widths?.[at],
        TextQualified: "True",
      }),
    );
    return this.#manager(
      {
        Format: "Delimited",
        CodePage: 65001,
        ColumnNamesInFirstDataRow: "True",
        TextQualifier: hexEscaped(qualifier),
        ConnectionString: `C:\\Users\\ann\\${file}`,
        ...settings,
      },
      list("DTS:FlatFileColumn", entries),
    );
  }

  #source(kind, name, specs, settings, connection) {
    const columns = specs.map((spec) => {
      const [column, type = "str"] = spec.split(":");
      return { name: column, type };
    });
    return this.#component(kind, name, { settings, columns, connection });
  }

  #input(name, from, linkOf = () => ({}), externals = []) {
    const refId = `${name}.In[${from.id}]`;
    this.paths.push(tag("path", { startId: from.id, endId: refId }));
    const columns = from.columns.map((column) =>
      tag(
        "inputColumn",
        {
          refId: `${refId}.${column.name}`,
          lineageId: column.lineage,
          cachedName: column.name,
          cachedDataType: column.type,
          cachedSortKeyPosition: column.position,
          externalMetadataColumnId: `External ${column.name}`,
        },
        properties(linkOf(column)),
      ),
    );
    const external = externals.map((column) =>
      tag("externalMetadataColumn", { refId: `External ${column}`, name: column }),
    );
    return tag(
      "input",
      { refId },
      list("inputColumn", columns),
      list("externalMetadataColumn", external),
    );
  }

  #component(kind, name, { settings = {}, inputs = [], columns = [], connection }) {
    const id = `${name}.Out`;
    const own = columns.map((column) => ({ ...column, lineage: `${id}[${column.name}]` }));
    const outputColumns = own.map(({ name, lineage, type, position, link }) =>
      tag(
        "outputColumn",
        { name, lineageId: lineage, dataType: type, sortKeyPosition: position },
        properties(link ?? {}),
      ),
    );
    const componentClassID = this.version === 6 ? FORMAT_6_IDS[kind] : `Microsoft.${kind}`;
    this.components.unshift(
      tag(
        "component",
        { refId: name, name, componentClassID },
        properties(settings),
        list("connection", [tag("connection", { connectionManagerRefId: connection })]),
        list("input", inputs),
        list("output", [
          tag("output", { refId: id, name: "Output" }, list("outputColumn", outputColumns)),
        ]),
      ),
    );
    return { id, columns: own };
  }
}

export const TUTORIAL_FILES = {
  "file1.txt": "Name,Amount\r\nShiv,100\r\nRaju,200\r\nSham,200\r\n",
  "file2.txt": "Name,Amount\nAsha,300\nVikram,400",
  "file3.txt": "Name,Address\r\nShiv,Mumbai\r\nRaju,Nepal\r\nKirk,Mumbai\r\n",
};

/** The tutorial's Merge Join of addresses and amounts. */
export function tutorialJoin(joinType, version) {
  const built = new Package(version);
  const sides = [
    ["file3.txt", "Address"],
    ["file1.txt", "Amount"],
  ].map(([file, column]) =>
    built.sort(`Sort ${column}`, built.flatFileSource(column, file, ["Name", column]), { Name: 1 }),
  );
  const joined = built.mergeJoin("Merge Join", sides, joinType, [
    [0, "Name"],
    [0, "Address"],
    [1, "Amount"],
  ]);
  return built.flatFileDestination("Out", "joined.txt", joined);
}

/** Writes its source's rows to one file, and what a Derived Column makes of them to another. */
export function withDerivedColumn() {
  const built = new Package();
  const copies = built.passThrough(
    "Multicast",
    "Copies",
    built.flatFileSource("Amounts", "file1.txt", ["Name", "Amount"]),
  );
  built.flatFileDestination("Plain", "plain.txt", copies);
  const derived = built.passThrough("DerivedColumn", "Add tax", copies);
  return built.flatFileDestination("Taxed", "taxed.txt", built.sort("Sort", derived, { Name: 1 }));
}
